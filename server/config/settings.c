#include "server/config/settings.h"

#include <math.h>
#include <string.h>

#include "common/base/endpoint.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "server/system/log_sink.h"

enum { NUMBER_MAX = 1000000000, MEMORY_STORE_BYTES = 16 * 1000 * 1000 };

static const char *const SYNC_WORDS[] = {"normal", "full", NULL};
static const char *const SWITCH_WORDS[] = {"false", "true", "no", "yes", "off",
                                           "on",    "0",    "1",  NULL};

static char *read_path(const char *text, const char *directory)
{
    if (!*text)
        return NULL;
    if (g_str_has_prefix(text, "~/"))
        return g_build_filename(g_get_home_dir(), text + 2, NULL);
    return g_path_is_absolute(text) ? g_strdup(text) : g_build_filename(directory, text, NULL);
}

static char *read_name(const char *text, const char *directory)
{
    (void)directory;
    return *text && text_is_clean(text) ? g_strdup(text) : NULL;
}

static char *read_sentence(const char *text, const char *directory)
{
    (void)directory;
    return text_is_prose(text, CHAT_MAX) ? g_strdup(text) : NULL;
}

static char *read_address(const char *text, const char *directory)
{
    char normal[ADDRESS_TEXT_SIZE];
    Address address;

    (void)directory;
    return address_parse(text, &address) ? g_strdup(address_format(&address, normal)) : NULL;
}

static char *read_url(const char *text, const char *directory)
{
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);

    (void)directory;
    if (!uri || strlen(text) > PUBLIC_URL_MAX ||
        !g_regex_match_simple("^https?://[\\w.:[\\]-]+(/[\\w.~%/-]*)?$", text,
                              G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
        return NULL;
    char *url = g_uri_to_string(uri);
    while (g_str_has_suffix(url, "/"))
        url[strlen(url) - 1] = '\0';
    return url;
}

static char *read_prefix(const char *text, const char *directory)
{
    g_autofree char *plain = text_fold(text);
    Prefix prefix;

    (void)directory;
    return strcmp(plain, "none") == 0 || prefix_parse(plain, &prefix) ? g_steal_pointer(&plain)
                                                                      : NULL;
}

static char *read_digits(const char *text, const char *directory)
{
    g_autofree char *plain = text_fold(text);

    (void)directory;
    return g_ascii_string_to_unsigned(plain, 10, 0, UINT64_MAX, NULL, NULL)
               ? g_steal_pointer(&plain)
               : NULL;
}

#define AT(member) offsetof(Settings, member)
#define SECONDS(value) KIND_AMOUNT, .preset = (value), .scale = 1000
#define COUNT(value, minimum) KIND_COUNT, .preset = (value), .scale = 1, .min = (minimum)
#define PATH KIND_TEXT, .read = read_path, .expected = "a path"
#define ADDRESS                                                                                    \
    .read = read_address,                                                                          \
    .expected =                                                                                    \
        "HOST:PORT (such as 127.0.0.1:7333, or 0.0.0.0:7333 for all), [IPV6]:PORT or a host"
#define PREFIX                                                                                     \
    .read = read_prefix, .expected = "an IP address, a prefix such as 10.0.0.0/8, or none"
#define DIGITS .read = read_digits, .expected = "a whole number"
#define AT_START .needs_restart = true
#define OF_STORE .basis = BASIS_STORE
#define OF_LISTENERS .basis = BASIS_LISTENERS

const Setting SETTINGS[] = {
    {"listen", "ADDRESS", "Where to listen; may repeat (default: loopback, port 7333)", AT(listen),
     KIND_LIST, ADDRESS, AT_START, OF_LISTENERS},
    {"public-address", "ADDRESS", "The server's address in invitations", AT(public_address),
     KIND_TEXT, ADDRESS, OF_LISTENERS},
    {"public-tls", NULL, "Invitations tell friends to use TLS; for a server behind a TLS proxy",
     AT(public_tls), .kind = KIND_SWITCH, OF_LISTENERS},
    {"http", "ADDRESS", "Where to serve the page for browsers; may repeat", AT(http), KIND_LIST,
     ADDRESS, AT_START, .can_be_off = true, OF_LISTENERS},
    {"https", "ADDRESS", "Where to serve the page with TLS; may repeat", AT(https), KIND_LIST,
     ADDRESS, AT_START, .can_be_off = true, OF_LISTENERS},
    {"public-url", "URL", "The page's address in invitations", AT(public_url), KIND_TEXT,
     .read = read_url, .expected = "a URL such as https://games.example.org/play", OF_LISTENERS},
    {"motd", "TEXT", "A line to greet everyone with", AT(policy.motd), KIND_TEXT,
     .read = read_sentence, .expected = "one line of up to 500 characters"},
    {"fill-after", "SECONDS", "How long to wait for a person before the computer takes the seat",
     AT(policy.fill_after), SECONDS("5")},
    {"grace", "SECONDS", "How long a dropped player's seat is held", AT(policy.grace),
     SECONDS("60")},
    {"keep-unattended", "SECONDS", "How long a game lives with no one connected",
     AT(policy.keep_unattended), SECONDS("900")},
    {"turn-timeout", "SECONDS", "The time for a move between people without a clock; 0 is off",
     AT(policy.turn_timeout), SECONDS("600")},
    {"think", "SECONDS", "The computer's longest time for a move at the level hard",
     AT(policy.think), SECONDS("0.5")},
    {"seed", "N", "Makes the computer's moves repeatable", AT(seed), KIND_TEXT, DIGITS, AT_START},
    {"no-register", NULL, "Take no new accounts", AT(policy.no_register), .kind = KIND_SWITCH},
    {"plain-passwords", NULL, "Take passwords without TLS from untrusted addresses too",
     AT(policy.plain_passwords), .kind = KIND_SWITCH, OF_LISTENERS},
    {"data-dir", "DIR", "Where games are stored (default: ~/.local/state/inarow)", AT(data_dir),
     PATH, AT_START, OF_STORE},
    {"no-store", NULL, "Keep nothing on disk", AT(no_store), KIND_SWITCH, AT_START, OF_STORE},
    {"database", "URI", "Store games in PostgreSQL; servers that share the database form a cluster",
     AT(database), KIND_TEXT, .read = read_name,
     .expected = "a URI such as postgresql://USER@HOST/NAME", AT_START, .is_secret = true,
     OF_STORE},
    {"node-listen", "ADDRESS", "Where the other servers reach this one (default: 127.0.0.1:0)",
     AT(node_listen), KIND_LIST, ADDRESS, AT_START},
    {"node-address", "ADDRESS", "The address that the other servers use, if not node-listen",
     AT(node_address), KIND_TEXT, ADDRESS, AT_START},
    {"lease", "SECONDS", "A server that is silent this long has its games taken over", AT(lease),
     SECONDS("5"), .min = 1, AT_START},
    {"sync", "MODE",
     "full loses no move in a power cut; normal is faster, but safe only in a crash", AT(sync),
     KIND_WORD, .preset = "full", .words = SYNC_WORDS, OF_STORE},
    {"keep-records", "DAYS", "Delete finished games older than this; 0 is never",
     AT(retention.age_max), KIND_AMOUNT, .preset = "0", .scale = 86400000, OF_STORE},
    {"max-store", "MB", "Above this size, delete finished games, rated ones last; 0 is no limit",
     AT(retention.bytes_max), KIND_AMOUNT, .preset = "0", .scale = 1000000, OF_STORE},
    {"daemon", NULL, "Detach once the server is listening", AT(daemon), KIND_SWITCH, AT_START},
    {"pidfile", "FILE", "A locked file with the process id", AT(pidfile), PATH, AT_START},
    {"user", "NAME", "The user to become after binding", AT(user), KIND_TEXT, .read = read_name,
     .expected = "a user's name", AT_START},
    {"log-file", "FILE", "Log here, and not to standard error or syslog", AT(log_file), PATH},
    {"log-level", "LEVEL", "error, warn, info or debug", AT(log_level), KIND_WORD, .preset = "info",
     .words = LOG_LEVEL_WORDS},
    {"max-connections", "N", "The most connections; 0 is what the descriptor limit allows",
     AT(policy.max_connections), COUNT("0", 0)},
    {"max-games", "N", "The most waiting and running games", AT(policy.max_games),
     COUNT("200000", 1)},
    {"max-accounts", "N", "The most accounts; all are kept in memory", AT(policy.max_accounts),
     COUNT("1000000", 1)},
    {"max-per-address", "N", "The most connections, and unattended games, of one address",
     AT(policy.max_per_address), COUNT("256", 1)},
    {"rate-limit", "N", "Requests a second on a connection; 0 is off", AT(policy.rate_limit),
     COUNT("100", 0)},
    {"trust", "PREFIX",
     "Exempt from the per-address limits; may repeat, or none (default: loopback)", AT(trust),
     KIND_LIST, PREFIX, OF_LISTENERS},
    {"idle-timeout", "SECONDS", "Close a silent connection outside a game after this; 0 is off",
     AT(policy.idle_timeout), SECONDS("900")},
    {"tls-listen", "ADDRESS", "Where to listen for TLS; may repeat", AT(tls_listen), KIND_LIST,
     ADDRESS, AT_START, .can_be_off = true, OF_LISTENERS},
    {"tls-cert", "FILE", "The certificate chain, as PEM", AT(tls_cert), PATH},
    {"tls-key", "FILE", "Its private key, as PEM", AT(tls_key), PATH},
    {"proxy-listen", "ADDRESS", "Where to listen for a proxy that sends a PROXY header; may repeat",
     AT(proxy_listen), KIND_LIST, ADDRESS, AT_START, .can_be_off = true, OF_LISTENERS},
    {"proxy", "PREFIX", "A proxy that may use proxy-listen and X-Forwarded-For; may repeat",
     AT(proxy), KIND_LIST, PREFIX, OF_LISTENERS},
    {"metrics", "ADDRESS", "Where to serve /metrics and /healthz over HTTP", AT(metrics), KIND_LIST,
     ADDRESS, AT_START, .can_be_off = true},
    {"serve-fd", "FD", "Serve only this inherited connection, then exit; may repeat", AT(serve_fd),
     KIND_LIST, DIGITS, AT_START},
    {0},
};

static void *field(const Settings *settings, const Setting *setting)
{
    return (char *)settings + setting->offset;
}

Settings *settings_new(void)
{
    Settings *settings = g_new0(Settings, 1);

    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        if (setting->kind == KIND_LIST)
            *(GPtrArray **)field(settings, setting) = g_ptr_array_new_with_free_func(g_free);
        else if (setting->preset)
            settings_set(settings, setting, setting->preset, NULL, NULL);
    }
    return settings;
}

void settings_free(Settings *settings)
{
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        if (setting->kind == KIND_LIST)
            g_ptr_array_unref(*(GPtrArray **)field(settings, setting));
        else if (setting->kind == KIND_TEXT)
            g_free(*(char **)field(settings, setting));
    }
    g_free(settings);
}

const Setting *settings_find(const char *name)
{
    for (const Setting *setting = SETTINGS; setting->name; setting++)
        if (strcmp(setting->name, name) == 0)
            return setting;
    return NULL;
}

static bool set_number(int64_t *to, const Setting *setting, const char *plain)
{
    double value = 0;

    if (!text_to_decimal(plain, &value) || value < (double)setting->min || value > NUMBER_MAX ||
        (setting->kind == KIND_COUNT && strchr(plain, '.')))
        return false;
    /* A tiny amount must not turn into the 0 that means "off". */
    *to = MAX(llround(value * (double)setting->scale), value > 0);
    return true;
}

static bool set_text(void *to, const Setting *setting, const char *value, const char *directory)
{
    char *text = setting->read(value, directory);

    if (text && setting->kind == KIND_LIST) {
        g_ptr_array_add(*(GPtrArray **)to, text);
    } else if (text) {
        g_free(*(char **)to);
        *(char **)to = text;
    }
    return text != NULL;
}

static bool set_value(void *to, const Setting *setting, const char *value, const char *directory)
{
    g_autofree char *plain = text_fold(value);
    const int word = vocabulary_find(setting->words ? setting->words : SWITCH_WORDS, plain, -1);

    if (setting->can_be_off && (strcmp(plain, "none") == 0 || (word >= 0 && word % 2 == 0))) {
        g_ptr_array_set_size(*(GPtrArray **)to, 0);
        return true;
    }
    if (setting->read)
        return set_text(to, setting, value, directory);
    if (setting->scale > 0)
        return set_number(to, setting, plain);
    if (word >= 0 && setting->kind == KIND_SWITCH)
        *(bool *)to = word % 2 == 1;
    else if (word >= 0)
        memcpy(to, &word, sizeof word);
    return word >= 0;
}

static char *describe_expected(const Setting *setting)
{
    if (setting->expected)
        return g_strdup(setting->expected);
    if (setting->words)
        return g_strjoinv(" or ", (char **)setting->words);
    if (setting->kind == KIND_SWITCH)
        return g_strdup("true or false");
    return g_strdup_printf("a %snumber from %d to %d", setting->kind == KIND_COUNT ? "whole " : "",
                           (int)setting->min, NUMBER_MAX);
}

bool settings_set(Settings *settings, const Setting *setting, const char *value,
                  const char *directory, GError **error)
{
    if (set_value(field(settings, setting), setting, value, directory))
        return true;
    g_autofree char *expected = describe_expected(setting);
    if (setting->is_secret)
        return problem(error, "%s must be %s", setting->name, expected);
    return problem(error, "%s must be %s, not \"%.80s\"", setting->name, expected, value);
}

void settings_empty_list(Settings *settings, const Setting *setting)
{
    if (setting->kind == KIND_LIST)
        g_ptr_array_set_size(*(GPtrArray **)field(settings, setting), 0);
}

void settings_copy(Settings *to, const Settings *from, const Setting *setting)
{
    void *target = field(to, setting);
    const void *source = field(from, setting);

    if (to == from)
        return;
    if (setting->kind == KIND_LIST) {
        g_ptr_array_unref(*(GPtrArray **)target);
        *(GPtrArray **)target = g_ptr_array_ref(*(GPtrArray *const *)source);
    } else if (setting->kind == KIND_TEXT) {
        g_free(*(char **)target);
        *(char **)target = g_strdup(*(char *const *)source);
    } else {
        memcpy(target, source,
               setting->kind == KIND_SWITCH ? sizeof(bool)
               : setting->kind == KIND_WORD ? sizeof(int)
                                            : sizeof(int64_t));
    }
}

static void print_text(GString *out, const Setting *setting, const char *text)
{
    const char *quote = !text || !strpbrk(text, "# \t\"'") ? "" : strchr(text, '"') ? "'" : "\"";

    if (text)
        g_string_append_printf(out, "%s = %s%s%s\n", setting->name, quote, text, quote);
    else
        g_string_append_printf(out, "# %s has its default\n", setting->name);
}

static void print_list(GString *out, const Setting *setting, const GPtrArray *list)
{
    if (list->len == 0)
        print_text(out, setting, NULL);
    for (guint i = 0; i < list->len; i++)
        print_text(out, setting, list->pdata[i]);
}

static void print_number(GString *out, const Setting *setting, int64_t value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    size_t end = strlen(g_ascii_formatd(text, sizeof text, setting->scale > 1000 ? "%.8f" : "%.3f",
                                        (double)value / (double)setting->scale));

    while (text[end - 1] == '0')
        end--;
    text[text[end - 1] == '.' ? end - 1 : end] = '\0';
    print_text(out, setting, text);
}

void settings_print(GString *out, const Settings *settings, const Setting *setting)
{
    const void *value = field(settings, setting);

    if (setting->is_secret && *(char *const *)value)
        g_string_append_printf(out, "# %s is set, and is not shown\n", setting->name);
    else if (setting->kind == KIND_LIST)
        print_list(out, setting, *(GPtrArray *const *)value);
    else if (setting->kind == KIND_TEXT)
        print_text(out, setting, *(char *const *)value);
    else if (setting->kind == KIND_SWITCH)
        print_text(out, setting, SWITCH_WORDS[*(const bool *)value]);
    else if (setting->kind == KIND_WORD)
        print_text(out, setting, setting->words[*(const int *)value]);
    else
        print_number(out, setting, *(const int64_t *)value);
}

Retention settings_retention(const Settings *settings)
{
    Retention retention = settings->retention;

    if (settings->no_store && retention.bytes_max == 0)
        retention.bytes_max = MEMORY_STORE_BYTES;
    return retention;
}

char *settings_hide_passwords(const char *message)
{
    g_autoptr(GRegex) secret =
        g_regex_new("(postgres(?:ql)?:/+[^\\s:/@]*:|password\\s*=\\s*)[^\\s\"]+",
                    G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);

    return g_regex_replace(secret, message, -1, 0, "\\1...", 0, NULL);
}
