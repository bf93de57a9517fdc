/* The one table of settings. The flags, the file, --help and --check-config come from it. */
#ifndef INAROW_SERVER_CONFIG_SETTINGS_H
#define INAROW_SERVER_CONFIG_SETTINGS_H

#include "server/base/policy.h"
#include "server/base/ports.h"
#include "server/store/store.h"

/* Texts are NULL, and lists are empty, where nothing was given. */
typedef struct {
    Policy policy;
    GPtrArray *listen;
    GPtrArray *tls_listen;
    GPtrArray *http;
    GPtrArray *https;
    char *public_url;
    GPtrArray *metrics;
    GPtrArray *proxy_listen;
    GPtrArray *proxy;
    GPtrArray *trust;
    GPtrArray *serve_fd;
    char *public_address;
    bool public_tls;
    char *tls_cert;
    char *tls_key;
    char *seed;
    char *data_dir;
    bool no_store;
    char *database;
    GPtrArray *node_listen;
    char *node_address;
    Millis lease;
    SyncMode sync;
    Retention retention;
    bool daemon;
    char *pidfile;
    char *user;
    char *log_file;
    LogLevel log_level;
} Settings;

typedef enum {
    KIND_SWITCH,
    KIND_AMOUNT, /* may have a fraction, and is kept as a whole number of smaller units */
    KIND_COUNT,
    KIND_WORD,
    KIND_TEXT,
    KIND_LIST,
} SettingKind;

/* Returns the value in its normal form as a new string, or NULL if it is not valid. */
typedef char *TextReader(const char *text, const char *directory);

/* What some settings decide at the start, and others take for granted. */
typedef enum { BASIS_NONE, BASIS_STORE, BASIS_LISTENERS, BASES } Basis;

typedef struct {
    const char *name;
    const char *placeholder;
    const char *summary;
    size_t offset;
    SettingKind kind;
    Basis basis; /* one that it decides, if it needs a restart; otherwise one that its meaning rests
                    on */
    bool needs_restart;
    bool can_be_off; /* a list that "off" empties */
    bool is_secret;  /* its value is never shown */
    const char *preset;
    int64_t scale;
    int64_t min;
    const char *const *words;
    TextReader *read;
    const char *expected;
} Setting;

/* Ends with a NULL name. */
extern const Setting SETTINGS[];

Settings *settings_new(void);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

const Setting *settings_find(const char *name);
/* Adds to a list, and replaces anything else. A relative path starts from `directory`. */
bool settings_set(Settings *settings, const Setting *setting, const char *value,
                  const char *directory, GError **error);
void settings_empty_list(Settings *settings, const Setting *setting);
void settings_copy(Settings *to, const Settings *from, const Setting *setting);
/* Appends it as lines of a configuration file. */
void settings_print(GString *out, const Settings *settings, const Setting *setting);

/* The limits in force. A default that follows from another setting is worked out where it is used,
 * so that a change which waits for a restart cannot act early through it. */
Retention settings_retention(const Settings *settings);

/* For an error that may quote a database's URI which was given in the wrong place. A new string. */
char *settings_hide_passwords(const char *message);

#endif
