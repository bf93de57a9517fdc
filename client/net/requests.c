/* The requests that a session has made, from their making to their reply. */
#include "client/locale.h"
#include "client/net/session_private.h"

static char *line_of(const char *type, cJSON *fields)
{
    g_autoptr(cJSON) request = fields;
    GString *line = g_string_new(NULL);

    json_add_text(request, "type", type);
    json_print(line, request);
    return g_string_free(line, FALSE);
}

static cJSON *with_text(const char *key, const char *text)
{
    cJSON *fields = cJSON_CreateObject();

    json_add_text(fields, key, text);
    return fields;
}

static void pending_free(Pending *pending)
{
    g_free(pending->line);
    g_free(pending);
}

void requests_flush(Session *session)
{
    for (const GList *item = session->pending.head; item; item = item->next) {
        Pending *pending = item->data;
        if (!pending->sent &&
            (session->contact == CONTACT_UP || (pending->traits & TRAIT_REJOINS))) {
            link_send(pending->link, pending->line);
            pending->sent = true;
        }
    }
}

void requests_add(Session *session, Link *link, const char *type, cJSON *fields, unsigned traits)
{
    Pending *pending = g_new(Pending, 1);

    fields = fields ? fields : cJSON_CreateObject();
    json_add_integer(fields, "id", ++session->last_id);
    *pending = (Pending){session->last_id, line_of(type, fields), traits, link, false};
    g_queue_push_tail(&session->pending, pending);
    requests_flush(session);
}

void requests_greet(Link *link, const char *name)
{
    cJSON *fields = with_text("name", name);

    json_add_text(fields, "lang", LANG_WORDS[locale_lang()]);
    g_autofree char *line = line_of("hello", fields);
    link_send(link, line);
}

bool requests_any(const Session *session, unsigned traits)
{
    for (const GList *item = session->pending.head; item; item = item->next)
        if (((const Pending *)item->data)->traits & traits)
            return true;
    return false;
}

bool requests_rejoin(Session *session)
{
    const Model *model = &session->model;

    if (model->place == PLACE_NOWHERE ||
        (model_is_over(model) && requests_any(session, TRAIT_ENTERS | TRAIT_LEAVES)))
        return false;
    if (*session->token)
        requests_add(session, session->link, "resume", with_text("token", session->token),
                     TRAIT_REJOINS);
    else
        requests_add(session, session->link, "watch", with_text("game", model->state.game.id),
                     TRAIT_REJOINS);
    return true;
}

unsigned requests_settle(Session *session, int64_t id)
{
    for (GList *item = session->pending.head; item; item = item->next) {
        const Pending *pending = item->data;
        const unsigned traits = pending->traits;
        if (pending->id == id) {
            if (traits & TRAIT_MOVES)
                session->model.sending = CELL_NONE;
            pending_free(item->data);
            g_queue_delete_link(&session->pending, item);
            return traits;
        }
    }
    return 0;
}

void requests_drop(Session *session, unsigned traits)
{
    for (const GList *item = session->pending.head; item;) {
        const Pending *pending = item->data;
        item = item->next;
        if (!traits || (pending->traits & traits))
            requests_settle(session, pending->id);
    }
}

bool requests_rewind(Session *session)
{
    bool whole = true;

    requests_drop(session, TRAIT_REJOINS);
    for (const GList *item = session->pending.head; item;) {
        Pending *pending = item->data;
        item = item->next;
        if (pending->sent && (pending->traits & TRAIT_ONCE)) {
            requests_settle(session, pending->id);
            whole = false;
        } else {
            pending->sent = false;
        }
    }
    return whole;
}

static Link *link_of_player(const Session *session)
{
    const Model *model = &session->model;

    return model->hot_seat && model->you == session->second_side ? session->second : session->link;
}

void session_play(Session *session, const PlayRequest *play)
{
    const Opponent opponent = play->request.opponent;

    session->model.hot_seat =
        session->second && (opponent == OPPONENT_HUMAN || opponent == OPPONENT_FRIEND);
    cJSON_Delete(session->last_play);
    session->last_play = cJSON_Duplicate(play->fields, true);
    requests_add(session, session->link, "play", cJSON_Duplicate(play->fields, true), TRAIT_ENTERS);
}

void session_move(Session *session, Spot spot)
{
    const Summary *game = &session->model.state.game;
    cJSON *fields = with_text("game", game->id);

    json_add_integer(fields, "ply", game->ply);
    json_add_integer(fields, "row", spot.row);
    json_add_integer(fields, "col", spot.col);
    session->model.sending = rules_cell(&game->rules, spot.row, spot.col);
    requests_add(session, link_of_player(session), "move", fields, TRAIT_IN_GAME | TRAIT_MOVES);
}

void session_ask(Session *session, Ask ask)
{
    static const struct {
        const char *type;
        unsigned traits;
    } asks[] = {
        [ASK_RESIGN] = {"resign", TRAIT_IN_GAME},
        [ASK_DRAW] = {"draw", TRAIT_IN_GAME | TRAIT_ONCE},
        [ASK_REMATCH] = {"rematch", TRAIT_IN_GAME | TRAIT_ONCE},
        [ASK_DECLINE] = {"decline", TRAIT_IN_GAME | TRAIT_ONCE},
        [ASK_HINT] = {"hint", TRAIT_IN_GAME | TRAIT_ONCE},
        [ASK_STATE] = {"state", TRAIT_IN_GAME},
        [ASK_LEAVE] = {"leave", TRAIT_LEAVES},
    };
    const Model *model = &session->model;

    /* Only a resignation has to reach the server. Anything else can be left without it. */
    if (ask == ASK_LEAVE && session->contact != CONTACT_UP && !model_is_playing(model)) {
        session_quit_game(session);
        return;
    }
    requests_add(session, ask == ASK_LEAVE ? session->link : link_of_player(session),
                 asks[ask].type, NULL, asks[ask].traits);
}

void session_visit(Session *session, Visit visit, const char *game)
{
    static const char *const types[] = {"join", "watch", "record", "peek"};

    requests_add(session, session->link, types[visit], with_text("game", game),
                 visit <= VISIT_WATCH ? TRAIT_ENTERS : 0);
}

void session_say(Session *session, const char *text)
{
    requests_add(session, link_of_player(session), "say", with_text("text", text),
                 TRAIT_IN_GAME | TRAIT_ONCE);
}

void session_list(Session *session, const char *room, const char *after)
{
    cJSON *fields = with_text("room", room);

    json_add_text(fields, "after", after);
    requests_add(session, session->link, "list", fields, 0);
}

bool session_can_resume(const Session *session)
{
    return seats_any_free(&session->seats);
}

bool session_resume(Session *session)
{
    char token[TOKEN_SIZE];

    if (!seats_take_newest(&session->seats, token))
        return false;
    requests_add(session, session->link, "resume", with_text("token", token), TRAIT_ENTERS);
    return true;
}

bool session_is_busy(const Session *session)
{
    return session->pending.length > 0;
}
