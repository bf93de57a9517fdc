#include "client/net/correspondence.h"

#include "client/base/kept_seats.h"
#include "client/base/locale.h"
#include "client/net/pending.h"

const GArray *correspondence_games(const Session *session)
{
    return session->own_games;
}

int correspondence_due(const Session *session)
{
    int due = 0;

    for (guint i = 0; i < session->own_games->len; i++)
        due += g_array_index(session->own_games, OwnGame, i).seat.your_turn;
    return due;
}

void correspondence_add_tokens(const Session *session, cJSON *mine)
{
    g_autoptr(GHashTable) kept = kept_seats_load(&session->seats);
    g_autofree gpointer *tokens = g_hash_table_get_keys_as_array(kept, NULL);
    const int count = MIN((int)g_hash_table_size(kept), MINE_TOKENS_MAX);

    if (count > 0)
        cJSON_AddItemToObject(mine, "tokens",
                              cJSON_CreateStringArray((const char *const *)tokens, count));
}

void correspondence_refresh(Session *session, bool awaited)
{
    g_autoptr(cJSON) fields = cJSON_CreateObject();

    correspondence_add_tokens(session, fields);
    if (!fields->child && !*session->key)
        g_array_set_size(session->own_games, 0);
    else if (!session->model.options->engine &&
             (awaited || !pending_any(session, TRAIT_BACKGROUND)))
        pending_add(session, session->link, "mine", g_steal_pointer(&fields),
                    TRAIT_LISTS_OWN | (awaited ? 0 : TRAIT_BACKGROUND));
}

void correspondence_open(Session *session, const OwnGame *game)
{
    g_strlcpy(session->opened_token, game->token, sizeof session->opened_token);
    pending_add(session, session->link, "resume",
                *game->token ? pending_field("token", game->token)
                             : pending_field("game", game->game.id),
                TRAIT_ENTERS);
}

const OwnGame *correspondence_next(const Session *session)
{
    const Model *model = &session->model;

    for (guint i = 0; i < session->own_games->len; i++) {
        const OwnGame *own = &g_array_index(session->own_games, OwnGame, i);

        if (own->seat.your_turn &&
            (model->place != PLACE_GAME || strcmp(own->game.id, model->state.game.id) != 0))
            return own;
    }
    return NULL;
}

/* An account's seat needs no token, and the server lists it. */
void correspondence_keep_seat(Session *session)
{
    const Model *model = &session->model;
    const bool waiting = model->place == PLACE_WAITING;
    const bool is_guests = waiting
                               ? !*model->self.name
                               : model->state.game.players[model->you].identity == IDENTITY_GUEST;
    g_autoptr(GError) error = NULL;

    if (model_is_over(model))
        kept_seats_remove(&session->seats, session->token);
    else if (is_guests && *session->token &&
             !kept_seats_add(&session->seats, waiting ? model->waiting.game : model->state.game.id,
                             session->token, &error))
        session_tell(session, SESSION_REFUSAL, "%s", error->message);
    if (model->options->task == TASK_MENU)
        correspondence_refresh(session, false);
}

void correspondence_forget_opened(Session *session)
{
    kept_seats_remove(&session->seats, session->opened_token);
    *session->opened_token = '\0';
}

/* A kept seat that is not listed is in a game that has ended. It stays until its end has been seen.
 */
static void take_list(Session *session, const GameList *list)
{
    g_autoptr(GHashTable) unlisted = kept_seats_load(&session->seats);
    GHashTableIter seats;
    gpointer token = NULL;
    gpointer id = NULL;

    g_array_set_size(session->own_games, 0);
    for (int i = 0; list->seats && i < list->count; i++) {
        OwnGame own = {list->rows[i], list->seats[i], ""};

        g_strlcpy(own.token, own.seat.token ? own.seat.token : "", sizeof own.token);
        own.seat.token = NULL;
        g_hash_table_remove(unlisted, own.token);
        if (own.game.control.turn_ms > 0)
            g_array_append_val(session->own_games, own);
    }
    for (g_hash_table_iter_init(&seats, unlisted); g_hash_table_iter_next(&seats, &token, &id);) {
        OwnGame own = {.game.status = STATUS_OVER};

        g_strlcpy(own.game.id, id, sizeof own.game.id);
        g_strlcpy(own.token, token, sizeof own.token);
        g_array_append_val(session->own_games, own);
    }
}

bool correspondence_take(Session *session, const Message *message, unsigned traits)
{
    if (message->type == MESSAGE_YOUR_TURN && !session->model.options->engine) {
        session_tell(session, SESSION_NEWS, tr("It is your turn in game %s."),
                     message->your_turn.game);
        correspondence_refresh(session, false);
    }
    if (!(traits & TRAIT_LISTS_OWN))
        return message->type == MESSAGE_YOUR_TURN;
    if (message->type == MESSAGE_GAMES)
        take_list(session, &message->games);
    session->model.has_next_game = correspondence_next(session) != NULL;
    /* The views draw again, and have nothing to say. */
    session_wake(session);
    return true;
}
