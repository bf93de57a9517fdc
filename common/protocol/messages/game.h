/* The messages about one game: `state`, `record`, `hint` and `chat`. */
#ifndef INAROW_COMMON_PROTOCOL_MESSAGES_GAME_H
#define INAROW_COMMON_PROTOCOL_MESSAGES_GAME_H

#include "common/protocol/bounds.h"
#include "common/protocol/cells.h"
#include "common/protocol/decoder.h"
#include "common/rules/board.h"
#include "common/rules/judgement.h"

typedef enum { IDENTITY_GUEST, IDENTITY_ACCOUNT, IDENTITY_BOT } Identity;

typedef struct {
    bool seated;
    bool connected;
    Level computer;
    int replaced_at; /* the ply at which the computer took a person's seat, or -1 */
    Identity identity;
    int rating; /* 0 unless the game is rated */
    bool provisional;
    bool helped; /* the computer has played the opening for this program */
    char name[NAME_SIZE];
} Player;

typedef struct {
    Reason reason;
    Side winner;
    Line line;
    bool changes_ratings;
    int rating_change[2];
    Forfeit forfeit; /* it counts only with REASON_RESIGN */
} Result;

typedef struct {
    OfferKind kind;
    Side by;
    int setup; /* the stones of a new position that a rematch would start from */
} Offer;

#define NO_OFFER ((Offer){OFFER_NONE, SIDE_NONE, 0})

typedef struct {
    Status status;
    Rules rules;
    TimeControl control;
    int ply;
    int seq; /* the number of its events so far, which a takeback does not lower */
    Player players[2];
    bool rated;
    bool unsettled; /* its opening has not given the players their colours for good */
    char id[GAME_ID_SIZE];
    char tournament[GAME_ID_SIZE]; /* or empty */
} Summary;

/* What a state says of its puzzle. */
typedef struct {
    int number; /* 0 in any other game */
    int difficulty;
    Goal goal;
    int moves_left;
    int skill; /* from the player's results so far; a client keeps it for its next visit */
} PuzzleView;

typedef struct {
    Summary game;
    PuzzleView puzzle;
    Event event;
    Side turn; /* who must act; SIDE_NONE when it is over */
    Cell last;
    bool from_setup; /* it began with stones that no one played */
    bool timed;
    bool clock_running;
    Millis clock_ms[2];
    Millis deadline_ms;
    Offer offer;
    Result result;
    Due due;
    Side stone;                       /* the colour of the next one */
    ActionSet actions[SIDE_NONE + 1]; /* by reader; a client knows only its own */
    int forbidden_count;              /* -1 where no cell could be forbidden now */
    Cell forbidden[CELLS_MAX];
    uint8_t marks[CELLS_MAX];
} State;

typedef struct {
    Summary game;
    Result result;
    Millis started; /* since 1970 */
    Millis ended;   /* MILLIS_NEVER while running */
    int setup;      /* so many of the moves were there from the start */
    Side first;     /* the colour of the first move */
    Side opener;    /* the final colour of the player who began an opening, or SIDE_NONE */
    bool has_position;
    bool has_times;
    const char *file; /* it all as SGF or PSQ, if that was asked for */
    Proposals proposed;
    uint8_t position[CELLS_MAX]; /* the marks before the first move */
    Cell moves[PLIES_MAX];
    int32_t times_ms[PLIES_MAX];
} Record;

typedef struct {
    Spot spot;
    int rows; /* of the board, to name the cell by letters; it is not sent */
} Hint;

typedef struct {
    const char *game;
    Side seat;
    const char *name;
    const char *text;
    Identity identity;
    int64_t number; /* it rises with each line of a game and its rematches */
} Chat;

void state_encode(GString *out, const State *state);
bool state_decode(const Decoder *decoder, State *state);
void record_encode(GString *out, const Record *record);
bool record_decode(const Decoder *decoder, Record *record);
void hint_encode(GString *out, const Hint *hint);
bool hint_decode(const Decoder *decoder, Hint *hint);
void chat_encode(GString *out, const Chat *chat);
bool chat_decode(const Decoder *decoder, Chat *chat);

void rules_encode(GString *out, const Rules *rules);
/* They may be invalid. */
Rules rules_decode(const cJSON *json);
void turn_encode(GString *out, int32_t turn_ms);
void control_encode(GString *out, const TimeControl *control);
TimeControl control_decode(const cJSON *json);
void identity_encode(GString *out, Identity identity);
Identity identity_decode(const cJSON *json);
/* A summary's fields, with the clock as `play` gives it. */
void summary_encode(GString *out, const Summary *game);
bool summary_decode(const cJSON *json, Summary *game);
void result_encode(GString *out, const Rules *rules, const Result *result);
bool result_decode(const cJSON *json, const Rules *rules, Result *result);
/* In RFC 3339; MILLIS_NEVER is null. */
void moment_encode(GString *out, const char *key, Millis moment);
Millis moment_decode(const cJSON *json, const char *key);

/* Reads a record. Returns the name of the field that is wrong, or NULL. */
const char *record_read(const cJSON *json, Record *record);
/* Takes the board's position and moves. */
void record_set_board(Record *record, const Board *board);
/* The board after so many of the record's moves. */
Board *record_board(const Record *record, int ply);
/* A list of those words whose index is a bit of the set. */
void encode_words(GString *out, const char *key, const char *const *words, unsigned set);

/* What the stones alone say. Its reason is REASON_NONE while the game is open. */
static inline Result result_of_board(const Board *board)
{
    return (Result){reason_of(board->outcome), board_winner(board), board_line(board),
                    .forfeit = FORFEIT_NONE};
}

static inline Side record_stone_at(const Record *record, int ply)
{
    return stone_after(record->first, ply);
}

/* Whether it is for the player in this seat to accept or decline. */
static inline bool offer_awaits(const Offer *offer, Side side)
{
    return side != SIDE_NONE && offer->by == side_other(side);
}

static inline bool state_forbids(const State *state, Cell cell)
{
    for (int i = 0; i < state->forbidden_count; i++)
        if (state->forbidden[i] == cell)
            return true;
    return false;
}

/* Whether the next `move` may go there, as far as the rules are concerned. */
static inline bool state_allows(const State *state, Cell cell)
{
    return state->marks[cell] == SIDE_NONE && !state_forbids(state, cell) &&
           rules_due_allows(&state->game.rules, &state->due, cell);
}

/* Its event is the choice that has given the players their colours for good. */
static inline bool state_has_just_settled(const State *state)
{
    return state->event == EVENT_CHOOSE && !state->game.unsettled && state->due.proposed.count == 0;
}

#endif
