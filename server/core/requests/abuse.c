/* Players' reports of a game or a name, which wait for the operator. */
#include "common/base/text.h"
#include "common/render/phrase.h"
#include "server/core/games/game.h"
#include "server/core/peers/send.h"
#include "server/core/requests/answer.h"

enum { REPORTS_MAX = 1000, REPORTS_AN_ADDRESS = 10, REPORTS_A_PAGE = 20 };

static StoredReport *report_at(const Hub *hub, guint index)
{
    return &g_array_index(hub->reports, StoredReport, index);
}

static bool require_room_for_a_report(Call *call)
{
    int own = 0;

    for (guint i = 0; i < call->hub->reports->len; i++)
        own += peer_is_from(call->peer, &report_at(call->hub, i)->network);
    return (own < REPORTS_AN_ADDRESS && call->hub->reports->len < REPORTS_MAX) ||
           fail_with(&call->failure, ERROR_RATE_LIMITED,
                     "the operator has too many unread reports; an address may have %d, and the "
                     "server %d",
                     REPORTS_AN_ADDRESS, REPORTS_MAX);
}

/* The server's own copy, which no reporter can forge: the newest lines that fit. */
static void copy_chat(const Peer *reporter, Game *game, StoredReport *report)
{
    const GameExtras *extras = game_extras(game);
    const ChatLog *log = reporter->game == game && reporter->side == SIDE_NONE
                             ? &extras->watchers_log
                             : &extras->chat_log;
    g_autoptr(GString) lines = g_string_new(NULL);

    for (const GList *link = log->lines.tail; link; link = link->prev) {
        const Chat *chat = link->data;
        g_autofree char *line = g_strdup_printf(
            "[%s %s] %s\n", chat->seat == SIDE_NONE ? "watcher" : SIDE_WORDS[chat->seat],
            phrase_person(&(TextWriter){0}, chat->name, chat->identity).text, chat->text);

        if (lines->len + strlen(line) >= sizeof report->chat)
            break;
        g_string_prepend(lines, line);
    }
    g_strlcpy(report->chat, lines->str, sizeof report->chat);
}

static bool handle_report(Call *call)
{
    const Request *request = call->request;
    Hub *hub = call->hub;
    const bool is_of_game = request->game || !request->name;
    Game *game = is_of_game ? call_find_named_or_own(call) : call->peer->game;
    StoredReport report = {.made = hub->wall, .network = call->peer->client.origin->network};

    if ((is_of_game && !game) || !require_voice(call) || !require_room_for_a_report(call))
        return false;
    report.serial = journal_next_serial(hub->journal);
    g_strlcpy(
        report.reporter,
        phrase_person(&(TextWriter){0}, peer_name(call->peer), peer_identity(call->peer)).text,
        sizeof report.reporter);
    g_strlcpy(report.game, game ? game->stored.id : "", sizeof report.game);
    g_strlcpy(report.name, request->name ? request->name : "", sizeof report.name);
    g_strlcpy(report.reason, request->text, sizeof report.reason);
    if (game)
        copy_chat(call->peer, game, &report);
    g_array_append_val(hub->reports, report);
    journal_put(hub->journal, ROW_REPORT, &report);
    context_log_kept(hub, "report %" G_GINT64_FORMAT ": made at %s", report.serial,
                     peer_describe(hub, call->peer).text);
    send_sentence(hub, call->peer, MESSAGE_OK, N_("Your report has gone to the operator."));
    return true;
}

static void put_report(const TextTable *lines, const StoredReport *report)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(report->made / 1000);
    g_autofree char *made = g_date_time_format(time, "%F %R");
    g_auto(GStrv) chat = g_strsplit(report->chat, "\n", -1);

    write_cell(lines, "report %" G_GINT64_FORMAT ", %s, by %s at %s", report->serial, made,
               report->reporter,
               prefix_is_set(&report->network) ? prefix_text(&report->network).text
                                               : "a trusted address");
    if (*report->game)
        write_cell(lines, "  game: %s", report->game);
    if (*report->name)
        write_cell(lines, "  name: %s", report->name);
    write_cell(lines, "  reason: %s", report->reason);
    for (char **line = chat; *line && **line; line++)
        write_cell(lines, "  chat: %s", *line);
}

static bool handle_reports(Call *call)
{
    const Hub *hub = call->hub;
    Table table = table_begin(call, "REPORTS");
    int shown = 0;

    for (guint i = 0; i < hub->reports->len && !table.next; i++) {
        if (report_at(hub, i)->serial <= table.after)
            continue;
        put_report(&table.text, report_at(hub, i));
        table.next = ++shown == REPORTS_A_PAGE ? report_at(hub, i)->serial : 0;
    }
    return table_send(call, &table);
}

static bool handle_dismiss(Call *call)
{
    Hub *hub = call->hub;
    gint64 serial = 0;

    if (strcmp(call->request->target, "all") == 0) {
        for (guint i = 0; i < hub->reports->len; i++)
            journal_delete(hub->journal, ROW_REPORT, report_at(hub, i));
        g_array_set_size(hub->reports, 0);
        return answer_done(call, "deleted all reports");
    }
    g_ascii_string_to_signed(call->request->target, 10, 1, G_MAXINT64, &serial, NULL);
    for (guint i = 0; i < hub->reports->len; i++) {
        if (report_at(hub, i)->serial != serial)
            continue;
        journal_delete(hub->journal, ROW_REPORT, report_at(hub, i));
        g_array_remove_index(hub->reports, i);
        return answer_done(call, "deleted report %" G_GINT64_FORMAT, serial);
    }
    return fail_with(&call->failure, ERROR_NOT_FOUND, "there is no report with that number");
}

const Handler ABUSE_HANDLERS[] = {
    {"report", .handle = handle_report},
    {"reports", handle_reports, .changes_nothing = true},
    {"dismiss", .handle = handle_dismiss},
    {0},
};
