#include "server/store/postgres/dial.h"

#include <glib.h>
#include <string.h>

enum { HOST_TIMEOUT_MS = 2000 };

static guint hosts_passed_over;

static const char *find_option(const PQconninfoOption *options, const char *keyword)
{
    for (; options && options->keyword; options++)
        if (strcmp(options->keyword, keyword) == 0)
            return options->val;
    return NULL;
}

/* A list with commas, turned round by the hosts that were passed over. */
static char *rotate(const char *list, int *longest)
{
    if (!list)
        return NULL;
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    const guint count = g_strv_length(items);
    GString *rotated = g_string_new(NULL);

    for (guint i = 0; i < count; i++)
        g_string_append_printf(rotated, "%s%s", i ? "," : "",
                               items[(i + hosts_passed_over) % count]);
    *longest = MAX(*longest, (int)count);
    return g_string_free(rotated, FALSE);
}

/* The path of a file that systemd's LoadCredential has handed over, or NULL. */
static char *find_credential(const char *name)
{
    const char *directory = g_getenv("CREDENTIALS_DIRECTORY");
    g_autofree char *path = directory ? g_build_filename(directory, name, NULL) : NULL;

    return path && g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

/* libpq would refuse it as a password file, since systemd lets a dynamic user in by an ACL. */
static char *read_password(void)
{
    g_autofree char *path = find_credential("database-password");
    char *password = NULL;

    if (path && g_file_get_contents(path, &password, NULL, NULL))
        password[strcspn(password, "\r\n")] = '\0';
    return password;
}

PGconn *dial_start(const char *uri, DialPlan *plan)
{
    /* The URI outranks those that stand before it. */
    static const char *const keywords[] = {"fallback_application_name",
                                           "password",
                                           "sslrootcert",
                                           "dbname",
                                           "host",
                                           "hostaddr",
                                           "port",
                                           "client_encoding",
                                           NULL};
    PQconninfoOption *options = PQconninfoParse(uri, NULL);
    const char *seconds = find_option(options, "connect_timeout");
    const Millis timeout =
        seconds ? (Millis)MIN(g_ascii_strtoull(seconds, NULL, 10), G_MAXINT) * 1000 : 0;

    *plan = (DialPlan){1, timeout > 0 ? timeout : HOST_TIMEOUT_MS};
    g_autofree char *hosts = rotate(find_option(options, "host"), &plan->hosts);
    g_autofree char *addresses = rotate(find_option(options, "hostaddr"), &plan->hosts);
    g_autofree char *ports = rotate(find_option(options, "port"), &plan->hosts);
    g_autofree char *password = read_password();
    g_autofree char *root = find_credential("database-root.crt");
    PQconninfoFree(options);
    return PQconnectStartParams(
        keywords,
        (const char *[]){"inarowd", password, root, uri, hosts, addresses, ports, "UTF8", NULL}, 1);
}

void dial_pass_over_host(void)
{
    hosts_passed_over++;
}
