#include "tests/unit/talk.h"

#include <string.h>

#include "common/base/json.h"
#include "tests/unit/pattern.h"

Rig *rig;
static cJSON *last;

void talk_set_up(void)
{
    const Policy policy = rig_policy();

    rig = rig_new(&policy, NULL);
}

void talk_tear_down(void)
{
    g_clear_pointer(&rig, rig_free);
    g_clear_pointer(&last, cJSON_Delete);
}

void talk_apply_policy(void)
{
    hub_set_policy(rig->hub, &rig->policy);
}

RigClient *arrive_from(uint8_t address)
{
    RigClient *client = rig_connect(rig, address);

    if (rig->nodes)
        rig_run(rig);
    expect(client, "'type':'welcome' 'protocol':1");
    ask(client, "'type':'ok'", "format json");
    return client;
}

RigClient *arrive(void)
{
    return arrive_from(0);
}

RigClient *member_from(uint8_t address, const char *name)
{
    RigClient *client = arrive_from(address);

    ask(client, "'type':'account' key", "register %s secret-words", name);
    return client;
}

void drop(RigClient *client)
{
    edge_hang_up(client->edge, client->peer);
    rig_run(rig);
}

RigClient *send_line(RigClient *client, const char *format, ...)
{
    g_autoptr(GString) line = g_string_new(NULL);
    va_list arguments;

    va_start(arguments, format);
    g_string_vprintf(line, format, arguments);
    va_end(arguments);
    g_strdelimit(g_string_append_c(line, '\n')->str, "'", '"');
    ck_assert_ptr_nonnull(client->peer);
    rig_send(client, line->str, line->len);
    rig_run(rig);
    return client;
}

void expect_at(const char *file, int line, RigClient *client, const char *pattern)
{
    g_autofree char *got = rig_take_line(client);

    ck_assert_msg(got, "%s:%d: nothing came, in place of %s", file, line, pattern);
    g_autofree char *mismatch = pattern_mismatch(pattern, got);
    ck_assert_msg(!mismatch, "%s:%d: wanted %s in %.1500s", file, line, mismatch, got);
    cJSON_Delete(last);
    last = cJSON_Parse(got);
}

RigClient *expect_only_at(const char *file, int line, RigClient *client, const char *kinds)
{
    g_autoptr(GString) found = g_string_new(NULL);

    for (char *got; (got = rig_take_line(client)); g_free(got)) {
        g_autoptr(cJSON) message = cJSON_Parse(got);
        const char *kind = json_get_text(message, json_get(message, "event") ? "event" : "type");
        g_string_append_printf(found, "%s%s", found->len > 0 ? " " : "", kind ? kind : "text");
    }
    ck_assert_msg(strcmp(found->str, kinds) == 0, "%s:%d: unread are [%s], not [%s]", file, line,
                  found->str, kinds);
    return client;
}

RigClient *skip(RigClient *client)
{
    g_string_truncate(client->received, 0);
    return client;
}

const char *last_field(const char *key)
{
    ck_assert_ptr_nonnull(json_get_text(last, key));
    return json_get_text(last, key);
}

Pair pair_up(const char *words)
{
    Pair pair = {.x = arrive(), .o = arrive()};

    ask(pair.x, "'type':'waiting'", "play %s", words);
    g_strlcpy(pair.id, last_field("game"), sizeof pair.id);
    if (strstr(words, "friend"))
        ask(pair.o, "'you':'o' 'event':'start'", "join %s", pair.id);
    else
        ask(pair.o, "'you':'o' 'event':'start'", "play %s", words);
    g_strlcpy(pair.tokens[SIDE_O], last_field("token"), TOKEN_SIZE);
    expect(pair.x, "'you':'x' 'event':'start' 'turn':'x' 'ply':0");
    g_strlcpy(pair.tokens[SIDE_X], last_field("token"), TOKEN_SIZE);
    return pair;
}

void play_moves(const Pair *pair, const char *cells)
{
    g_auto(GStrv) moves = g_strsplit(cells, " ", -1);

    for (int ply = 0; moves[ply]; ply++) {
        skip(pair->x);
        skip(pair->o);
        send_line(ply % 2 == 0 ? pair->x : pair->o, "%s", moves[ply]);
        ck_assert_ptr_nonnull(strstr(pair->x->received->str, "\"event\":\"move\""));
    }
}

RigClient *come_back(const Pair *pair, Side side, const char *pattern)
{
    RigClient *client = arrive();

    ask(client, pattern, "resume %s", pair->tokens[side]);
    return client;
}

void prune_all(void)
{
    for (int step = 0; step < 10; step++)
        store_maintain(rig->store, &(Retention){.age_max = 1}, rig->now.wall + 1000000);
    rig_crash(rig);
}
