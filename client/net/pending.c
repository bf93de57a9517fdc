#include "client/net/pending.h"

#include "client/base/locale.h"

enum { WATCH_AGAIN_MS = 1000, LAG_MAX_MS = 2000 };

char *pending_line(const char *type, cJSON *fields)
{
    g_autoptr(cJSON) request = fields;
    GString *line = g_string_new(NULL);

    json_add_text(request, "type", type);
    json_print(line, request);
    return g_string_free(line, FALSE);
}

cJSON *pending_field(const char *key, const char *text)
{
    cJSON *fields = cJSON_CreateObject();

    json_add_text(fields, key, text);
    return fields;
}

cJSON *pending_number(const char *key, int number)
{
    cJSON *fields = cJSON_CreateObject();

    json_add_integer(fields, key, number);
    return fields;
}

static void pending_free(Pending *pending)
{
    g_free(pending->line);
    g_free(pending);
}

Millis pending_flush(Session *session)
{
    Millis next = MILLIS_NEVER;

    for (const GList *item = session->pending.head; item; item = item->next) {
        Pending *pending = item->data;

        if (pending->sent || (session->contact != CONTACT_UP && !(pending->traits & TRAIT_REJOINS)))
            continue;
        if (pending->not_before > millis_steady()) {
            next = MIN(next, pending->not_before);
            continue;
        }
        link_send(pending->link, pending->line);
        pending->sent = true;
        pending->sent_at = millis_steady();
        if (pending->first_sent_at == 0)
            pending->first_sent_at = pending->sent_at;
    }
    return next;
}

static Pending *queue(Session *session, Link *link, const char *type, cJSON *fields,
                      unsigned traits)
{
    Pending *pending = g_new(Pending, 1);

    fields = fields ? fields : cJSON_CreateObject();
    json_add_integer(fields, "id", ++session->last_id);
    *pending =
        (Pending){session->last_id, pending_line(type, fields), traits | TRAIT_ANY, .link = link};
    g_queue_push_tail(&session->pending, pending);
    return pending;
}

void pending_add(Session *session, Link *link, const char *type, cJSON *fields, unsigned traits)
{
    queue(session, link, type, fields, traits);
    pending_flush(session);
}

void pending_await_game(Session *session, bool peek)
{
    Pending *pending = queue(session, session->link, peek ? "peek" : "watch",
                             pending_field("game", session->awaited_game),
                             TRAIT_WATCHES | (peek ? 0 : TRAIT_ENTERS));

    pending->not_before = peek ? 0 : millis_steady() + WATCH_AGAIN_MS;
    pending_flush(session);
}

Millis pending_first_sent(const Session *session)
{
    return session->pending.head ? ((const Pending *)session->pending.head->data)->first_sent_at
                                 : 0;
}

void pending_greet(Link *link, const Model *model, const char *name)
{
    cJSON *fields = pending_field("name", name);

    json_add_text(fields, "lang", LANG_WORDS[locale_lang()]);
    g_autofree char *line = pending_line("hello", fields);
    link_send(link, line);
    if (model->muted)
        link_send(link, "{\"type\":\"mute\"}");
}

bool pending_any(const Session *session, unsigned traits)
{
    for (const GList *item = session->pending.head; item; item = item->next)
        if (((const Pending *)item->data)->traits & traits)
            return true;
    return false;
}

bool pending_await(const Session *session, const Link *link)
{
    for (const GList *item = session->pending.head; item; item = item->next)
        if (((const Pending *)item->data)->link == link)
            return true;
    return false;
}

bool pending_rejoin(Session *session)
{
    const Model *model = &session->model;

    if (*session->entry_token && (*model->state.game.tournament ||
                                  (!model_is_playing(model) && model->place != PLACE_WAITING))) {
        pending_add(session, session->link, "resume", pending_field("token", session->entry_token),
                    TRAIT_REJOINS);
        return true;
    }
    if (model->place == PLACE_NOWHERE ||
        (model_is_over(model) && pending_any(session, TRAIT_ENTERS | TRAIT_LEAVES)))
        return false;
    if (model_in_puzzle(model))
        pending_drop(session, TRAIT_IN_GAME);
    if (model_in_puzzle(model))
        pending_add(session, session->link, "puzzle",
                    pending_number("number", model->state.puzzle.number), TRAIT_REJOINS);
    else if (*session->token)
        pending_add(session, session->link, "resume", pending_field("token", session->token),
                    TRAIT_REJOINS);
    else
        pending_add(session, session->link, model_is_seated(model) ? "resume" : "watch",
                    pending_field("game", model->state.game.id), TRAIT_REJOINS);
    return true;
}

static unsigned settle(Session *session, int64_t id)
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

unsigned pending_answer(Session *session, int64_t id)
{
    for (const GList *item = session->pending.head; item; item = item->next) {
        const Pending *pending = item->data;
        if (pending->id == id && pending->sent && !(pending->traits & TRAIT_SLOW))
            session->lag =
                MAX(MIN(millis_steady() - pending->sent_at, LAG_MAX_MS), session->lag * 3 / 4);
    }
    return settle(session, id);
}

void pending_drop(Session *session, unsigned traits)
{
    for (const GList *item = session->pending.head; item;) {
        const Pending *pending = item->data;
        item = item->next;
        if (pending->traits & traits)
            settle(session, pending->id);
    }
}

bool pending_rewind(Session *session)
{
    bool whole = true;

    pending_drop(session, TRAIT_REJOINS);
    for (const GList *item = session->pending.head; item;) {
        Pending *pending = item->data;
        item = item->next;
        if (pending->sent && (pending->traits & TRAIT_ONCE)) {
            settle(session, pending->id);
            whole = false;
        } else {
            pending->sent = false;
        }
    }
    return whole;
}

void session_quit_game(Session *session)
{
    session->model.place = PLACE_NOWHERE;
    session->token[0] = '\0';
    if (!*session->entry_token)
        seats_forget(&session->seats);
    pending_drop(session, TRAIT_IN_GAME);
}
