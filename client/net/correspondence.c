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

void correspondence_open_session(Session *session)
{
    session->own_games = g_array_new(FALSE, FALSE, sizeof(OwnGame));
    session->listed = g_array_new(FALSE, FALSE, sizeof(OwnGame));
    session->unasked = g_ptr_array_new_with_free_func(g_free);
}

void correspondence_close_session(Session *session)
{
    g_array_unref(session->own_games);
    g_array_unref(session->listed);
    g_ptr_array_unref(session->unasked);
    g_clear_pointer(&session->unlisted, g_hash_table_unref);
}

/* One request holds only so many tokens. */
static void ask_for_more(Session *session, unsigned traits)
{
    GPtrArray *unasked = session->unasked;
    const guint count = MIN(unasked->len, MINE_TOKENS_MAX);
    cJSON *fields = cJSON_CreateObject();
    cJSON *tokens = cJSON_AddArrayToObject(fields, "tokens");

    for (guint i = 0; i < count; i++)
        cJSON_AddItemToArray(tokens, cJSON_CreateString(unasked->pdata[i]));
    if (count > 0)
        g_ptr_array_remove_range(unasked, 0, count);
    pending_add(session, session->link, "mine", fields, traits);
}

void correspondence_refresh(Session *session, bool awaited)
{
    GHashTableIter seats;
    gpointer token = NULL;

    for (GList *link = session->pending.head; link && awaited; link = link->next)
        ((Pending *)link->data)->traits &= ~(unsigned)TRAIT_BACKGROUND;
    if (session->model.options->engine || pending_any(session, TRAIT_LISTS_OWN))
        return;
    g_clear_pointer(&session->unlisted, g_hash_table_unref);
    g_array_set_size(session->listed, 0);
    g_ptr_array_set_size(session->unasked, 0);
    session->unlisted = kept_seats_load(&session->seats);
    for (g_hash_table_iter_init(&seats, session->unlisted);
         g_hash_table_iter_next(&seats, &token, NULL);)
        g_ptr_array_add(session->unasked, g_strdup(token));
    if (session->unasked->len > 0 || *session->key)
        ask_for_more(session, TRAIT_LISTS_OWN | (awaited ? 0 : TRAIT_BACKGROUND));
    else
        g_array_set_size(session->own_games, 0);
}

GameList correspondence_listed(const Session *session, GPtrArray *owned)
{
    const guint count = session->listed->len;
    const GameList list = {g_new(Summary, count + 1), (int)count,
                           .seats = g_new(OwnSeat, count + 1)};

    g_ptr_array_add(owned, list.rows);
    g_ptr_array_add(owned, list.seats);
    for (guint i = 0; i < count; i++) {
        list.rows[i] = g_array_index(session->listed, OwnGame, i).game;
        list.seats[i] = g_array_index(session->listed, OwnGame, i).seat;
    }
    return list;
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

/* Each answer has the account's games again, so only the last one's count. */
static void take_rows(Session *session, const GameList *list)
{
    for (int i = 0; list->seats && i < list->count; i++) {
        OwnGame own = {list->rows[i], list->seats[i], ""};

        g_strlcpy(own.token, own.seat.token ? own.seat.token : "", sizeof own.token);
        own.seat.token = NULL;
        g_hash_table_remove(session->unlisted, own.token);
        if (*own.token || session->unasked->len == 0)
            g_array_append_val(session->listed, own);
    }
}

static int by_urgency(const void *a, const void *b)
{
    return own_seat_compare(&((const OwnGame *)a)->seat, &((const OwnGame *)b)->seat);
}

/* A kept seat that is not listed is in a game that has ended. It stays until its end has been seen.
 */
static void finish_list(Session *session)
{
    GHashTableIter seats;
    gpointer token = NULL;
    gpointer id = NULL;

    g_array_sort(session->listed, by_urgency);
    g_array_set_size(session->own_games, 0);
    for (guint i = 0; i < session->listed->len; i++)
        if (g_array_index(session->listed, OwnGame, i).game.control.turn_ms > 0)
            g_array_append_val(session->own_games, g_array_index(session->listed, OwnGame, i));
    for (g_hash_table_iter_init(&seats, session->unlisted);
         g_hash_table_iter_next(&seats, &token, &id);) {
        OwnGame own = {.game.status = STATUS_OVER};

        g_strlcpy(own.game.id, id, sizeof own.game.id);
        g_strlcpy(own.token, token, sizeof own.token);
        g_array_append_val(session->own_games, own);
    }
    session->model.has_next_game = correspondence_next(session) != NULL;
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
    if (message->type != MESSAGE_GAMES)
        return false;
    take_rows(session, &message->games);
    if (session->unasked->len > 0) {
        ask_for_more(session, traits & (TRAIT_LISTS_OWN | TRAIT_BACKGROUND));
        return true;
    }
    finish_list(session);
    /* The views draw again, and have nothing to say. */
    session_wake(session);
    return true;
}
