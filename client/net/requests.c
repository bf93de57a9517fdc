#include "client/net/requests.h"
#include <string.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "client/base/progress.h"
#include "client/base/secrets.h"
#include "client/net/correspondence.h"
#include "client/net/pending.h"
#include "client/net/reconnect.h"
#include "client/net/session.h"
#include "common/base/json_writer.h"
#include "common/protocol/cells.h"
#include "common/protocol/parse.h"
#include "common/render/phrase.h"

enum { NONCE_BYTES = 16 };

/* It makes the request safe to repeat. It stands for the seat, so it must be as good as a token.
 * NULL if the system has no randomness to give. */
static char *new_nonce(void)
{
    uint8_t random[NONCE_BYTES];

    return getentropy(random, sizeof random) == 0 ? g_base64_encode(random, sizeof random) : NULL;
}

/* Takes the nonce, which may be NULL. */
static cJSON *with_nonce(cJSON *fields, char *nonce)
{
    if (nonce)
        cJSON_AddStringToObject(fields, "nonce", nonce);
    g_free(nonce);
    return fields;
}

void session_stop_awaiting(Session *session)
{
    pending_drop(session, TRAIT_WATCHES);
}

bool session_is_reviewing(const Session *session)
{
    return pending_any(session, TRAIT_REVIEWS);
}

void session_stop_reviewing(Session *session)
{
    if (!session_is_reviewing(session) || !reconnect_can_hang_up(session))
        return;
    pending_drop(session, TRAIT_REVIEWS);
    pending_rewind(session);
    reconnect_hang_up(session);
}

static Link *link_of_player(const Session *session)
{
    const Model *model = &session->model;

    return model->hot_seat && model->you == session->second_side ? session->second : session->link;
}

/* At one keyboard, it is the one who has just moved who takes back. */
static Link *link_for(const Session *session, Ask ask)
{
    Link *link = link_of_player(session);

    if (ask == ASK_TAKEBACK && session->model.hot_seat)
        return link == session->link ? session->second : session->link;
    return ask == ASK_LEAVE ? session->link : link;
}

/* So that the request counts only for the state that the player sees. */
static cJSON *fields_of_state(const Model *model)
{
    cJSON *fields = cJSON_CreateObject();

    cJSON_AddStringToObject(fields, "game", model->state.game.id);
    json_add_integer(fields, "seq", model->state.game.seq);
    return fields;
}

void session_play(Session *session, const PlayRequest *play)
{
    const Opponent opponent = play->request.opponent;

    if (!session_connect(session))
        return;
    session->model.hot_seat =
        session->second && (opponent == OPPONENT_HUMAN || opponent == OPPONENT_FRIEND);
    cJSON_Delete(session->last_play);
    session->last_play = with_nonce(cJSON_Duplicate(play->fields, true), new_nonce());
    if (session->second && opponent == OPPONENT_ANY) {
        cJSON_DeleteItemFromObjectCaseSensitive(session->last_play, "opponent");
        json_add_text(session->last_play, "opponent", OPPONENT_WORDS[OPPONENT_COMPUTER]);
    }
    pending_add(session, session->link, "play", cJSON_Duplicate(session->last_play, true),
                TRAIT_ENTERS);
}

bool session_puzzle(Session *session, const char *words, Failure *failure)
{
    g_autofree char *line = g_strconcat("puzzle ", words, NULL);
    g_auto(Parsed) parsed = {0};

    if (!parse_typed(&parsed, line, strlen(line), &(TypedContext){0}, failure))
        return false;
    cJSON_AddNumberToObject(parsed.json, "skill",
                            model_in_puzzle(&session->model) ? session->model.state.puzzle.skill
                                                             : progress_load().skill);
    session->model.hot_seat = false;
    if (session_connect(session))
        pending_add(session, session->link, "puzzle", g_steal_pointer(&parsed.json), TRAIT_ENTERS);
    return true;
}

void session_play_next_level(Session *session)
{
    const Summary *last = &session->model.state.game;
    g_autofree char *words = g_strdup_printf(
        "%s level %d", phrase_setup(&last->rules, &last->control).text, session->model.next_level);
    g_auto(PlayRequest) play = {0};

    if (play_request_read(&play, words, &(Failure){0}))
        session_play(session, &play);
}

void session_review_moves(Session *session, const Record *record)
{
    const Rules *rules = &record->game.rules;
    g_autoptr(GString) json = g_string_new("{");

    json_write_integer(json, "rows", rules->rows);
    json_write_integer(json, "cols", rules->cols);
    json_write_integer(json, "k", rules->k);
    json_write_word(json, "variant", VARIANT_WORDS[rules->variant]);
    json_write_word(json, "opening", OPENING_WORDS[rules->opening]);
    if (record->has_position) {
        json_write_key(json, "position");
        encode_position(json, rules, record->position, record->first);
    }
    json_write_key(json, "moves");
    encode_cells(json, rules, record->moves, record->game.ply);
    json_close_object(json);
    pending_add(session, session->link, "review", cJSON_Parse(json->str),
                TRAIT_SLOW | TRAIT_REVIEWS);
}

void session_move(Session *session, Spot spot, Notation notation)
{
    const Summary *game = &session->model.state.game;
    cJSON *fields = fields_of_state(&session->model);

    if (notation == NOTATION_LETTERS)
        json_add_text(fields, "notation", NOTATION_WORDS[NOTATION_LETTERS]);
    json_add_integer(fields, "row", spot.row);
    json_add_integer(fields, "col", spot.col);
    session->model.sending = rules_cell(&game->rules, spot.row, spot.col);
    pending_add(session, link_of_player(session), "move", fields, TRAIT_IN_GAME | TRAIT_MOVES);
}

void session_act(Session *session, GameEvent act, bool by_computer)
{
    const Rules *rules = &session->model.state.game.rules;
    cJSON *fields = fields_of_state(&session->model);
    const char *type = act.kind == GAME_EVENT_CHOICE    ? "choose"
                       : act.kind == GAME_EVENT_DECLARE ? "declare"
                       : act.kind == GAME_EVENT_PASS    ? "pass"
                                                        : "move";

    if (by_computer)
        cJSON_AddTrueToObject(fields, "by_computer");
    if (act.kind == GAME_EVENT_CHOICE)
        json_add_text(fields, "take", TAKE_WORDS[act.value]);
    if (act.kind == GAME_EVENT_DECLARE)
        json_add_integer(fields, "count", act.value);
    if (act.kind == GAME_EVENT_STONE) {
        json_add_integer(fields, "row", rules_row(rules, act.value));
        json_add_integer(fields, "col", rules_col(rules, act.value));
    }
    pending_add(session, link_of_player(session), type, fields,
                TRAIT_IN_GAME | (act.kind == GAME_EVENT_STONE ? TRAIT_MOVES : 0));
}

void session_forfeit(Session *session, const char *game, Forfeit cause)
{
    cJSON *fields = pending_field("game", game);

    json_add_text(fields, "cause", FORFEIT_WORDS[cause]);
    pending_add(session, link_of_player(session), "resign", fields, TRAIT_IN_GAME);
}

void session_rematch_from(Session *session, const Board *board)
{
    cJSON *fields = cJSON_CreateObject();

    play_request_add_start(fields, board);
    pending_add(session, session->link, "rematch", fields, TRAIT_IN_GAME | TRAIT_ONCE);
}

void session_note_notation(Session *session, Notation notation)
{
    if (notation != NOTATION_LETTERS)
        return;
    session->model.has_notation = true;
    session->model.notation = notation;
}

static const struct {
    const char *type;
    unsigned traits;
} ASKS[] = {
    [ASK_RESIGN] = {"resign", TRAIT_IN_GAME},
    [ASK_PASS] = {"pass", TRAIT_IN_GAME},
    [ASK_DRAW] = {"draw", TRAIT_IN_GAME | TRAIT_ONCE},
    [ASK_REMATCH] = {"rematch", TRAIT_IN_GAME | TRAIT_ONCE},
    [ASK_DECLINE] = {"decline", TRAIT_IN_GAME | TRAIT_ONCE},
    [ASK_TAKEBACK] = {"takeback", TRAIT_IN_GAME | TRAIT_ONCE},
    [ASK_HINT] = {"hint", TRAIT_IN_GAME | TRAIT_ONCE | TRAIT_SLOW},
    [ASK_SOLUTION] = {"solution", TRAIT_IN_GAME},
    [ASK_STATE] = {"state", TRAIT_IN_GAME},
    [ASK_LEAVE] = {"leave", TRAIT_LEAVES},
    [ASK_MUTE] = {"mute", 0},
    [ASK_UNMUTE] = {"unmute", 0},
    [ASK_WITHDRAW] = {"withdraw", TRAIT_WITHDRAWS},
};

int session_find_ask(const char *type)
{
    for (int ask = 0; ask < (int)G_N_ELEMENTS(ASKS); ask++)
        if (strcmp(ASKS[ask].type, type) == 0)
            return ask;
    return -1;
}

Action session_action_of(Ask ask)
{
    return (Action)vocabulary_find(ACTION_WORDS, ASKS[ask].type, ACTIONS);
}

void session_ask(Session *session, Ask ask)
{
    const Model *model = &session->model;

    if (ask == ASK_MUTE || ask == ASK_UNMUTE) {
        session->model.muted = ask == ASK_MUTE;
        if (session->model.muted)
            model_clear(&session->model);
        session_tell(session, SESSION_NEWS, "%s",
                     session->model.muted ? tr("The others' chat and challenges are muted.")
                                          : tr("You get chat and challenges again."));
    }
    if (ask == ASK_RESIGN && model->place == PLACE_WAITING && model_corresponds(model)) {
        pending_add(session, session->link, "resign", NULL, TRAIT_IN_GAME | TRAIT_LEAVES);
        return;
    }
    /* Only a resignation has to reach the server. Anything else can be left without it. */
    if (ask == ASK_LEAVE && session->contact != CONTACT_UP &&
        (!model_is_playing(model) || model_corresponds(model))) {
        session_quit_game(session);
        return;
    }
    pending_add(session, link_for(session, ask), ASKS[ask].type,
                ask == ASK_TAKEBACK || ask == ASK_RESIGN || ask == ASK_PASS ? fields_of_state(model)
                                                                            : NULL,
                ASKS[ask].traits);
}

void session_visit(Session *session, Visit visit, const char *game)
{
    static const char *const types[] = {"join", "watch", "record", "peek", "resume", "review"};
    static const unsigned traits[] = {TRAIT_ENTERS, TRAIT_ENTERS | TRAIT_WATCHES, 0, 0,
                                      TRAIT_ENTERS, TRAIT_SLOW | TRAIT_REVIEWS};
    cJSON *fields = pending_field("game", game);

    g_strlcpy(session->awaited_game, game, sizeof session->awaited_game);
    session->told_of_wait = false;
    pending_add(session, session->link, types[visit],
                visit == VISIT_JOIN ? with_nonce(fields, new_nonce()) : fields, traits[visit]);
}

void session_accept(Session *session, const char *challenge)
{
    g_autofree char *game = g_strdup(challenge ? challenge : session->model.self.game.id);

    model_drop_challenge(&session->model, game);
    session_visit(session, challenge ? VISIT_JOIN : VISIT_RESUME, game);
}

void session_say(Session *session, const char *text)
{
    pending_add(session, link_of_player(session), "say", pending_field("text", text),
                TRAIT_IN_GAME | TRAIT_ONCE);
}

void session_list(Session *session, Listing listing, const char *owner, const char *after)
{
    static const char *const keys[] = {"room", "room", "player", "tournament"};
    cJSON *fields = pending_field(keys[listing], owner);

    json_add_text(fields, "after", after);
    pending_add(session, session->link, listing == LISTING_LIVE ? "list" : "history", fields, 0);
}

bool session_send(Session *session, const char *type, cJSON *fields)
{
    enum { SLOW_ONCE = TRAIT_SLOW | TRAIT_ONCE };
    static const struct {
        const char *type;
        unsigned traits;
    } known[] = {
        {"register", SLOW_ONCE | TRAIT_LOGS_IN},
        {"login", TRAIT_SLOW | TRAIT_LOGS_IN},
        {"password", SLOW_ONCE | TRAIT_LOGS_IN},
        {"logout", TRAIT_ONCE | TRAIT_LOGS_OUT},
        {"unregister", SLOW_ONCE | TRAIT_LOGS_OUT},
        {"review", TRAIT_SLOW},
        {"analyze", TRAIT_SLOW},
        {"profile", 0},
        {"top", 0},
        {"who", 0},
        {"decline", TRAIT_ONCE},
        {"list", 0},
        {"report", TRAIT_ONCE},
        {"history", 0},
        {"tournaments", 0},
        {"standings", 0},
        {"follow", TRAIT_FOLLOWS},
        {"organize", TRAIT_ONCE | TRAIT_FOLLOWS},
        {"begin", TRAIT_FOLLOWS},
        {"cancel", TRAIT_ONCE},
        {"remove", TRAIT_ONCE},
    };

    if (strcmp(type, "enter") == 0) {
        g_autoptr(cJSON) owned = fields;
        return session_enter(session, json_get_text(owned, "tournament"));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (strcmp(type, known[i].type) != 0)
            continue;
        if (strcmp(type, "decline") == 0 && json_get_text(fields, "game"))
            model_drop_challenge(&session->model, json_get_text(fields, "game"));
        pending_add(session, session->link, known[i].type, fields, known[i].traits);
        return true;
    }
    cJSON_Delete(fields);
    return false;
}

/* The same for the same entrant on this machine, so that a second run takes the first one's place.
 */
static char *entry_nonce(const Session *session, const char *tournament)
{
    const Options *options = session->model.options;
    g_autofree char *who =
        g_strjoin("\n", tournament, options->name ? options->name : "", session->key, NULL);
    g_autofree char *own = secrets_load(&options->invite_address, SECRET_ENTRIES);
    g_autofree char *random = own ? NULL : new_nonce();

    if (random) {
        own = g_compute_checksum_for_string(G_CHECKSUM_SHA256, random, -1);
        secrets_keep_first(&options->invite_address, SECRET_ENTRIES, &own);
    }
    return own ? g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)own, strlen(own), who,
                                           -1)
               : NULL;
}

bool session_enter(Session *session, const char *tournament)
{
    pending_add(
        session, session->link, "enter",
        with_nonce(pending_field("tournament", tournament), entry_nonce(session, tournament)),
        TRAIT_ENTERS);
    return true;
}

void session_ask_standings(Session *session, const char *tournament)
{
    session_send(session, "standings",
                 pending_field("tournament", tournament ? tournament : session->followed));
}

bool session_can_resume(const Session *session)
{
    return *session->model.self.game.id || seats_any_free(&session->seats);
}

static bool resume_without_file(Session *session)
{
    const GArray *games = correspondence_games(session);

    if (games->len > 0)
        correspondence_open(session, &g_array_index(games, OwnGame, 0));
    else if (*session->model.self.game.id)
        session_visit(session, VISIT_RESUME, session->model.self.game.id);
    return games->len > 0 || *session->model.self.game.id;
}

bool session_resume(Session *session)
{
    char token[TOKEN_SIZE];

    if (!seats_take_newest(&session->seats, token))
        return resume_without_file(session);
    pending_add(session, session->link, "resume", pending_field("token", token), TRAIT_ENTERS);
    return true;
}
