#include "server/edge/addresses.h"

#include <inttypes.h>
#include <string.h>

#include "server/edge/origins.h"

enum { REPORTED_MICROS_MIN = 2000 };

typedef void TakeLine(Edge *edge, const Prefix *prefix, int64_t number);

void edge_clear_bans(Edge *edge)
{
    g_array_set_size(edge->bans, 0);
    edge->bans_edition++;
}

void edge_add_ban(Edge *edge, const Prefix *target, Millis until)
{
    g_array_append_vals(edge->bans, &(Ban){*target, until}, 1);
}

bool edge_is_banned(const Edge *edge, const Endpoint *endpoint)
{
    for (guint i = 0; i < edge->bans->len; i++) {
        const Ban *ban = &g_array_index(edge->bans, Ban, i);

        if (ban->until > edge->wall && prefix_covers(&ban->target, endpoint))
            return true;
    }
    return false;
}

/* Between servers, a line is a prefix and a number. */
static void put_line(GString *out, const Prefix *prefix, int64_t number)
{
    g_string_append_printf(out, "%s %" PRId64 "\n", prefix_text(prefix).text, number);
}

static void take_lines(Edge *edge, const char *text, size_t length, TakeLine *take)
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
            take(edge, &prefix, g_ascii_strtoll(space + 1, NULL, 10));
    }
}

bool edge_put_bans(const Edge *edge, uint64_t *edition, GString *out)
{
    if (*edition == edge->bans_edition)
        return false;
    *edition = edge->bans_edition;
    for (guint i = 0; i < edge->bans->len; i++)
        put_line(out, &g_array_index(edge->bans, Ban, i).target,
                 g_array_index(edge->bans, Ban, i).until);
    return true;
}

void edge_take_bans(Edge *edge, const char *lines, size_t length)
{
    edge_clear_bans(edge);
    take_lines(edge, lines, length, edge_add_ban);
}

void edge_put_work(Edge *edge, GString *out)
{
    GHashTableIter all;
    gpointer value = NULL;

    for (g_hash_table_iter_init(&all, edge->origins->untrusted);
         g_hash_table_iter_next(&all, NULL, &value);) {
        Origin *origin = value;

        if (origin->work_micros < REPORTED_MICROS_MIN)
            continue;
        put_line(out, &origin->network, origin->work_micros);
        origin->work_micros = 0;
    }
}

static void take_work(Edge *edge, const Prefix *prefix, int64_t micros)
{
    Origin *origin = origins_enter(edge, &(Endpoint){prefix->ip, 0});

    origins_note_work(edge, origin, CLAMP(micros, 0, INT32_MAX));
    origins_exit(edge, origin);
}

void edge_take_work(Edge *edge, const char *lines, size_t length)
{
    take_lines(edge, lines, length, take_work);
}
