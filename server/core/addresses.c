/* What the hubs of several servers tell each other about addresses. Each line is a prefix and a
 * number. */
#include <inttypes.h>
#include <string.h>

#include "server/core/hub.h"
#include "server/core/people/origins.h"

enum { REPORTED_MICROS_MIN = 2000 };

typedef void TakeLine(Hub *hub, const Prefix *prefix, int64_t number);

static void put_line(GString *out, const Prefix *prefix, int64_t number)
{
    g_string_append_printf(out, "%s %" PRId64 "\n", prefix_text(prefix).text, number);
}

static void take_lines(Hub *hub, const char *text, size_t length, TakeLine *take)
{
    g_autofree char *copy = g_strndup(text, length);
    g_auto(GStrv) lines = g_strsplit(copy, "\n", -1);

    for (char **line = lines; *line; line++) {
        char *space = strchr(*line, ' ');
        Prefix prefix;

        if (!space)
            continue;
        *space = '\0';
        if (prefix_parse(*line, &prefix))
            take(hub, &prefix, g_ascii_strtoll(space + 1, NULL, 10));
    }
}

bool hub_put_bans(const Hub *hub, uint64_t *edition, GString *out)
{
    if (*edition == hub->sanctions_edition)
        return false;
    *edition = hub->sanctions_edition;
    for (guint i = 0; i < hub->sanctions->len; i++) {
        const Sanction *sanction = &g_array_index(hub->sanctions, Sanction, i);

        if (sanction->kind == SANCTION_BAN && !sanction->account)
            put_line(out, &sanction->target, sanction->until);
    }
    return true;
}

static void take_ban(Hub *hub, const Prefix *prefix, int64_t until)
{
    g_array_append_vals(hub->sanctions,
                        &(Sanction){SANCTION_BAN, .target = *prefix, .until = until}, 1);
}

void hub_take_bans(Hub *hub, const char *lines, size_t length)
{
    g_array_set_size(hub->sanctions, 0);
    take_lines(hub, lines, length, take_ban);
}

void hub_put_work(Hub *hub, GString *out)
{
    GHashTableIter all;
    gpointer value = NULL;

    for (g_hash_table_iter_init(&all, hub->origins->untrusted);
         g_hash_table_iter_next(&all, NULL, &value);) {
        Origin *origin = value;

        if (origin->work_micros < REPORTED_MICROS_MIN)
            continue;
        put_line(out, &origin->network, origin->work_micros);
        origin->work_micros = 0;
    }
}

static void take_work(Hub *hub, const Prefix *prefix, int64_t micros)
{
    Origin *origin = origins_enter(hub, &(Endpoint){prefix->ip, 0});

    origins_note_work(hub, origin, CLAMP(micros, 0, INT32_MAX));
    origins_exit(hub, origin);
}

void hub_take_work(Hub *hub, const char *lines, size_t length)
{
    take_lines(hub, lines, length, take_work);
}
