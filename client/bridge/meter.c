#include "client/bridge/meter.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* However busy the machine is, a twentieth of the time counts, so that every wait ends. */
enum { LOOK_EVERY_MS = 25, SLOWDOWN_MAX = 20, DEPTH_MAX = 64 };

/* The fields of /proc/PID/stat that follow the name. */
enum { FIELD_STATE = 0, FIELD_FIRST_TIME = 11, FIELD_LAST_TIME = 14, FIELD_RESIDENT = 21 };

static char *read_entry(const char *directory, const char *name)
{
    g_autofree char *path = g_build_filename(directory, name, NULL);
    char *text = NULL;

    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* NULL if it has gone. */
static char **read_stat(const char *directory)
{
    g_autofree char *text = read_entry(directory, "stat");
    g_auto(GStrv) fields = strrchr(text, ')') ? g_strsplit(strrchr(text, ')') + 2, " ", -1) : NULL;

    return fields && g_strv_length(fields) > FIELD_RESIDENT ? g_steal_pointer(&fields) : NULL;
}

static void add_process(const char *number, int depth, Usage *usage);

static void add_thread(const char *directory, int depth, Usage *usage)
{
    g_auto(GStrv) fields = read_stat(directory);
    g_autofree char *list = read_entry(directory, "children");
    g_auto(GStrv) children = g_strsplit(g_strchomp(list), " ", -1);

    usage->runnable |= fields && strchr("RD", *fields[FIELD_STATE]);
    for (char **child = children; *child && depth < DEPTH_MAX; child++)
        add_process(*child, depth + 1, usage);
}

static void add_process(const char *number, int depth, Usage *usage)
{
    g_autofree char *directory = g_build_filename("/proc", number, NULL);
    g_autofree char *tasks = g_build_filename(directory, "task", NULL);
    g_auto(GStrv) fields = read_stat(directory);
    g_autoptr(GDir) threads = fields ? g_dir_open(tasks, 0, NULL) : NULL;

    if (!threads)
        return;
    for (int field = FIELD_FIRST_TIME; field <= FIELD_LAST_TIME; field++)
        usage->cpu += g_ascii_strtoll(fields[field], NULL, 10) * 1000 / sysconf(_SC_CLK_TCK);
    usage->memory += g_ascii_strtoll(fields[FIELD_RESIDENT], NULL, 10) * sysconf(_SC_PAGESIZE);
    for (const char *name; (name = g_dir_read_name(threads));) {
        g_autofree char *thread = g_build_filename(tasks, name, NULL);

        add_thread(thread, depth, usage);
    }
}

Meter meter_start(pid_t process)
{
    const Millis now = millis_steady();

    return (Meter){process, now, .looked_at = now};
}

static void look(Meter *meter, Millis now)
{
    g_autofree char *number = g_strdup_printf("%d", (int)meter->process);
    const Millis passed = now - meter->looked_at;
    Usage usage = {0};

    add_process(number, 0, &usage);
    const Millis ran = meter->looked_at == meter->began
                           ? 0
                           : CLAMP(usage.cpu - meter->usage.cpu, 0, passed * 3 / 2);
    /* A long gap means that this process was stopped or kept waiting. */
    const Millis slept = usage.runnable
                             ? MIN(passed, (Millis)SLOWDOWN_MAX * LOOK_EVERY_MS) / SLOWDOWN_MAX
                             : MIN(passed, (Millis)2 * LOOK_EVERY_MS);
    meter->charged = MIN(meter->charged + MAX(ran, slept), now - meter->began);
    meter->looked_at = now;
    meter->usage = usage;
}

Millis meter_read(Meter *meter)
{
    const Millis now = millis_steady();

    if (now >= meter_next_look(meter))
        look(meter, now);
    return meter->charged + now - meter->looked_at;
}

bool meter_is_past(Meter *meter, Millis limit)
{
    meter_read(meter);
    return meter->charged >= limit;
}

Millis meter_next_look(const Meter *meter)
{
    return meter->looked_at + LOOK_EVERY_MS;
}
