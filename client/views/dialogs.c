#include "client/views/dialogs.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/net/requests.h"
#include "client/views/one_shot_request.h"
#include "common/render/phrase.h"
#include "common/render/standings.h"

typedef struct Topic {
    const char *label;
    void (*run)(const DialogView *dialogs, const struct Topic *topic, PlayRequest *play);
    const char *request;
    const char *question; /* whose answer follows the request, or NULL */
    enum { FOR_ALL, FOR_GUESTS, FOR_ACCOUNTS } audience;
} Topic;

static const Message *show_reply(const DialogView *dialogs, const char *title)
{
    const Message *reply = dialogs->await(dialogs->context);
    g_autoptr(GString) text = g_string_new(NULL);
    const TextWriter writer = model_writer(session_model(dialogs->session), text);

    if (reply && reply->type != MESSAGE_STATE)
        one_shot_describe(&writer, session_model(dialogs->session), reply);
    if (text->len > 0)
        dialogs->show(dialogs->context, title, text->str);
    return reply;
}

static bool send_line(const DialogView *dialogs, const char *title, const char *request,
                      const char *rest)
{
    g_autofree char *line = g_strjoin(" ", request, rest, NULL);
    Failure failure = {.lang = locale_lang()};

    if (one_shot_send(dialogs->session, line, NULL, &failure))
        return true;
    g_autofree char *sentence = g_strdup_printf(tr("Sorry: %s."), failure.message);
    dialogs->show(dialogs->context, title, sentence);
    return false;
}

static void ask_and_show(const DialogView *dialogs, const Topic *topic,
                         PlayRequest *play G_GNUC_UNUSED)
{
    g_autofree char *answer = topic->question ? dialogs->ask(dialogs->context, tr(topic->label),
                                                             tr(topic->question), false)
                                              : g_strdup("");

    if (answer && send_line(dialogs, tr(topic->label), topic->request, answer))
        show_reply(dialogs, tr(topic->label));
}

/* A new one is typed twice. False if the player backs out. */
static bool add_password(const DialogView *dialogs, const Topic *topic, cJSON *fields,
                         const char *field, bool is_new)
{
    g_autofree char *password = dialogs->ask(dialogs->context, tr(topic->label),
                                             is_new ? tr("New password:") : tr("Password:"), true);
    g_autofree char *again = password && is_new ? dialogs->ask(dialogs->context, tr(topic->label),
                                                               tr("The same again:"), true)
                                                : g_strdup(password);

    if (again && g_strcmp0(password, again) != 0)
        dialogs->show(dialogs->context, tr(topic->label), tr("The two passwords differ."));
    return again && g_strcmp0(password, again) == 0 &&
           cJSON_AddStringToObject(fields, field, password);
}

static void send_with_password(const DialogView *dialogs, const Topic *topic,
                               PlayRequest *play G_GNUC_UNUSED)
{
    g_autofree char *name = topic->question ? dialogs->ask(dialogs->context, tr(topic->label),
                                                           tr(topic->question), false)
                                            : NULL;
    g_autoptr(cJSON) fields = cJSON_CreateObject();

    if ((topic->question && (!name || !*name)) ||
        !add_password(dialogs, topic, fields, "password",
                      strcmp(topic->request, "register") == 0) ||
        (strcmp(topic->request, "password") == 0 &&
         !add_password(dialogs, topic, fields, "new", true)))
        return;
    if (name)
        cJSON_AddStringToObject(fields, "name", name);
    session_send(dialogs->session, topic->request, g_steal_pointer(&fields));
    show_reply(dialogs, tr(topic->label));
}

static void show_profile(const DialogView *dialogs, const Topic *topic,
                         PlayRequest *play G_GNUC_UNUSED)
{
    g_autofree char *name = topic->question ? dialogs->ask(dialogs->context, tr(topic->label),
                                                           tr(topic->question), false)
                                            : g_strdup(session_model(dialogs->session)->self.name);

    if (name && *name && send_line(dialogs, tr(topic->label), "profile", name) &&
        show_reply(dialogs, tr(topic->label)))
        dialogs->browse(dialogs->context, GAME_LIST_PLAYER, name);
}

static void show_top(const DialogView *dialogs, const Topic *topic, PlayRequest *play)
{
    if (send_line(dialogs, tr(topic->label), "top",
                  phrase_setup(&play->request.rules, &(TimeControl){0}).text))
        show_reply(dialogs, tr(topic->label));
}

static void play_rated(const DialogView *dialogs, const Topic *topic, PlayRequest *play)
{
    g_autofree char *name = topic->question ? dialogs->ask(dialogs->context, tr(topic->label),
                                                           tr(topic->question), false)
                                            : NULL;

    if (topic->question && (!name || !*name))
        return;
    play_request_set_opponent(play, name ? OPPONENT_FRIEND : OPPONENT_HUMAN);
    cJSON_DeleteItemFromObjectCaseSensitive(play->fields, "rated");
    cJSON_DeleteItemFromObjectCaseSensitive(play->fields, "to");
    cJSON_AddBoolToObject(play->fields, "rated", topic->request != NULL);
    if (name)
        cJSON_AddStringToObject(play->fields, "to", name);
    session_play(dialogs->session, play);
}

static void organize(const DialogView *dialogs, const Topic *topic, PlayRequest *play)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const TextWriter writer = model_writer(session_model(dialogs->session), text);

    narrate_tournament_words(&writer);
    dialogs->show(dialogs->context, tr(topic->label), text->str);
    ask_and_show(dialogs, topic, play);
}

static const Topic ACCOUNT_TOPICS[] = {
    {N_("Log in"), send_with_password, "login", N_("Name:"), FOR_GUESTS},
    {N_("Make an account"), send_with_password, "register", N_("Name:"), FOR_GUESTS},
    {N_("Play a rated game"), play_rated, "rated", NULL, FOR_ACCOUNTS},
    {N_("Challenge someone to a rated game"), play_rated, "rated", N_("Name:"), FOR_ACCOUNTS},
    {N_("Challenge someone to a friendly game"), play_rated, NULL, N_("Name:"), FOR_ACCOUNTS},
    {N_("My profile and games"), show_profile, NULL, NULL, FOR_ACCOUNTS},
    {N_("Someone's profile and games"), show_profile, NULL, N_("Name:"), FOR_ALL},
    {N_("Best players"), show_top, NULL, NULL, FOR_ALL},
    {N_("Who is online"), ask_and_show, "who", NULL, FOR_ALL},
    {N_("Change the password"), send_with_password, "password", NULL, FOR_ACCOUNTS},
    {N_("Log out"), ask_and_show, "logout", NULL, FOR_ACCOUNTS},
    {N_("Delete the account"), send_with_password, "unregister", NULL, FOR_ACCOUNTS},
    {0},
};

static const Topic TOURNAMENT_TOPICS[] = {
    {N_("List the tournaments"), ask_and_show, "tournaments", NULL, FOR_ALL},
    {N_("Enter a tournament"), ask_and_show, "enter", N_("The tournament's id:"), FOR_ALL},
    {N_("Standings"), ask_and_show, "standings", N_("The tournament's id:"), FOR_ALL},
    {N_("Organise a tournament"), organize, "organize", N_("Words, such as swiss gomoku 5+3:"),
     FOR_ALL},
    {N_("Begin your tournament"), ask_and_show, "begin", N_("The tournament's id:"), FOR_ALL},
    {N_("Remove an entrant"), ask_and_show, "remove", N_("The tournament's id, and the name:"),
     FOR_ALL},
    {N_("Cancel your tournament"), ask_and_show, "cancel", N_("The tournament's id:"), FOR_ALL},
    {0},
};

/* Each challenge comes first, to accept and to decline. */
static void run(const DialogView *dialogs, const char *title, const Topic *topics,
                PlayRequest *play)
{
    const Self self = session_model(dialogs->session)->self;
    const int answers = play ? 2 * self.challenge_count : 0;
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) offered = g_ptr_array_new();

    for (int i = 0; i < answers; i++) {
        const Challenge *challenge = &self.challenges[i / 2];
        g_ptr_array_add(
            labels,
            g_strdup_printf(
                i % 2 ? tr("Decline %s's challenge: %s") : tr("Accept %s's challenge: %s"),
                challenge->from.name,
                phrase_terms(&challenge->rules, &challenge->control, challenge->rated).text));
    }
    for (const Topic *topic = topics; topic->label; topic++) {
        if (topic->audience == (*self.name ? FOR_GUESTS : FOR_ACCOUNTS))
            continue;
        g_ptr_array_add(labels, g_strdup(tr(topic->label)));
        g_ptr_array_add(offered, (gpointer)topic);
    }
    const int chosen = dialogs->choose(dialogs->context, title, labels);
    if (chosen >= answers)
        ((const Topic *)offered->pdata[chosen - answers])
            ->run(dialogs, offered->pdata[chosen - answers], play);
    else if (chosen >= 0 && chosen % 2 == 0)
        session_visit(dialogs->session, VISIT_JOIN, self.challenges[chosen / 2].game.id);
    else if (chosen >= 0 &&
             send_line(dialogs, title, "decline", self.challenges[chosen / 2].game.id))
        dialogs->await(dialogs->context);
}

/* Any request brings in who the player is, and their challenges, even after an idle connection has
 * ended. */
void dialogs_accounts(const DialogView *dialogs, PlayRequest *play)
{
    session_send(dialogs->session, "who", NULL);
    if (dialogs->await(dialogs->context))
        run(dialogs, tr("Account, ratings and who is online"), ACCOUNT_TOPICS, play);
}

void dialogs_tournaments(const DialogView *dialogs)
{
    run(dialogs, tr("Tournaments"), TOURNAMENT_TOPICS, NULL);
}
