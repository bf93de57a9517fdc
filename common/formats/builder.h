/* Builds a game from what a file says, as far as that is legal. */
#ifndef INAROW_COMMON_FORMATS_BUILDER_H
#define INAROW_COMMON_FORMATS_BUILDER_H

#include "common/base/i18n.h"
#include "common/protocol/messages/game.h"
#include "common/rules/move_tree.h"

/* Counted over all lines of a game, each from its first move. */
enum { TREE_MOVES_MAX = 10000000 };

typedef struct {
    Record record;
    MoveTree *tree;      /* NULL without variations and comments */
    const char *warning; /* or NULL */
    bool is_cut_short;   /* at a move of the main line that is not legal */
} FoundGame;

/* Gets each game of a file. False stops the reading. */
typedef bool GameFound(void *context, const FoundGame *game);

typedef struct {
    GameFound *found;
    void *context;
    Lang lang;
    const char *encoding; /* it outranks what the file declares; or NULL */
    const Rules *rules;   /* for lists of moves, which name none; or NULL */
    const char *declared; /* by an earlier part of the file, or NULL */
} FileReading;

typedef struct {
    Side stone; /* SIDE_NONE where the file goes by the order alone */
    Spot spot;
    int32_t spent_ms; /* -1 if it is not given */
    bool is_setup;
    bool is_pass;
    NodeId parent;
    char *comment;
} FileMove;

typedef struct {
    const FileReading *reading;
    const char *file_warning; /* until a game has carried it */
    GArray *moves;            /* of FileMove, depth first; the first stands for the start */
    int64_t games;            /* that have been handed over */
    /* All that follows belongs to one game. */
    NodeId at;     /* the move that the next one follows; NODE_NONE in a line that is left out */
    Record record; /* what the file states; the board has the last word. k is 0 until stated */
    bool variant_is_guess; /* it gives way to freestyle if it forbids a move */
    bool may_be_go;
    bool is_last;        /* in this part of the file */
    const char *warning; /* in English */
    Side turn;           /* in the position, if the file says so */
    int given_count;
    struct {
        int order; /* 0 for an empty cell */
        Side side;
    } given[BOARD_SIZE_MAX][BOARD_SIZE_MAX];
} Builder;

Builder *builder_new(const FileReading *reading);
void builder_free(Builder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Builder, builder_free)

/* Begins a game: 15x15 freestyle, without names or a result. */
void builder_reset(Builder *builder);
void builder_add_move(Builder *builder, FileMove move);
/* To the move that the next one would follow. */
void builder_add_comment(Builder *builder, const char *text);
/* Puts a stone into the position that the game starts from or, with SIDE_NONE, takes one out. */
void builder_give_stone(Builder *builder, Spot spot, Side side);
/* The moves so far, which must be one line, become part of that position. */
void builder_fold_moves(Builder *builder);
void builder_set_name(Builder *builder, Side side, const char *name);
/* A result whose cause the file does not give. SIDE_NONE is a draw. */
void builder_set_winner(Builder *builder, Side winner);
/* Takes the words of `play`, as builder_words() writes them. Others change nothing. */
void builder_set_words(Builder *builder, const char *words);
/* Takes a name such as "Taraguchi-10", or Gomocup's number, folded. */
void builder_set_rule(Builder *builder, const char *name);
/* Takes a year, a month and a day with anything between them, folded. */
void builder_set_date(Builder *builder, const char *text);
/* A new string. */
char *builder_words(const Summary *game);
/* False, with an error, for a game that cannot be read; and without, if `found` says stop. */
bool builder_finish(Builder *builder, GError **error);
/* Hands over a game that is whole already. False if `found` says stop. */
bool builder_pass_on(Builder *builder, FoundGame *game);
/* It fails for a file that has nothing else. In a collection the game keeps its place, empty. */
bool builder_leave_out_go(Builder *builder, GError **error);

static inline FileMove *builder_move(const Builder *builder, NodeId node)
{
    return &g_array_index(builder->moves, FileMove, node);
}

#endif
