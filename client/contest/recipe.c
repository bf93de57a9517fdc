#include "client/contest/recipe.h"

#include <stdio.h>

#include "client/base/locale.h"

#define ENGINE_PREFIX "pbrain-"
#define JAVA_FLAGS "-Xmx512m", "-XX:+UseSerialGC", "-XX:-UsePerfData"
#define WORDS(...) g_strdupv((char **)(const char *const[]){__VA_ARGS__, NULL})

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW,
                                0);
}

/* The pattern's group, as a new string; or NULL. */
static char *find_group(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *read_file(const Entrant *entrant, const char *name)
{
    g_autofree char *path = g_build_filename(entrant->directory, name, NULL);
    char *text = NULL;

    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static bool is_program(const Entrant *entrant, const char *name)
{
    g_autofree char *start = read_file(entrant, name);

    return g_str_has_prefix(start, "#!") || g_str_has_prefix(start, "\177ELF");
}

/* Those whose names match, each after "./", so that none is taken for a flag. */
static GPtrArray *select_files(const GPtrArray *files, const char *pattern)
{
    GPtrArray *selected = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < files->len; i++)
        if (matches(pattern, files->pdata[i]))
            g_ptr_array_add(selected,
                            g_strconcat(g_str_has_prefix(files->pdata[i], "./") ? "" : "./",
                                        files->pdata[i], NULL));
    return selected;
}

static void rename_file(const Entrant *entrant, GPtrArray *sources, guint index, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(sources->pdata[index]);
    g_autofree char *from = g_build_filename(entrant->directory, sources->pdata[index], NULL);
    g_autofree char *to = g_build_filename(entrant->directory, folder, name, NULL);

    if (g_file_test(to, G_FILE_TEST_EXISTS) || rename(from, to) != 0)
        return;
    g_free(sources->pdata[index]);
    sources->pdata[index] = g_build_filename(folder, name, NULL);
}

/* The only one; else the one that is named as main files are; else the one that reads the input. */
static int find_main(Entrant *entrant, const GPtrArray *sources)
{
    int readers = 0;
    int reader = 0;

    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *text = read_file(entrant, sources->pdata[i]);

        if (sources->len == 1 ||
            matches("^\\./(main|bot|index|__main__)\\.\\w+$", sources->pdata[i]))
            return (int)i;
        if (!matches("test", sources->pdata[i]) &&
            matches("stdin|input\\(|readFileSync\\(0", text) && readers++ == 0)
            reader = (int)i;
    }
    if (readers != 1)
        entrant->fault = g_strdup(tr("it is not clear which of its files to run; name that one "
                                     "main, or add a script named run"));
    return readers == 1 ? reader : -1;
}

static void choose_python(Entrant *entrant, GPtrArray *sources)
{
    /* A file named random.py would be imported in place of the library's. */
    if (sources->len == 1)
        rename_file(entrant, sources, 0, "bot.py");

    const int main = find_main(entrant, sources);
    entrant->build =
        main < 0 ? NULL : WORDS("python3", "-I", "-m", "py_compile", sources->pdata[main]);
    entrant->run = main < 0 ? NULL : WORDS("python3", "-B", sources->pdata[main]);
}

static void choose_javascript(Entrant *entrant, GPtrArray *sources)
{
    const int main = find_main(entrant, sources);
    g_autofree char *text = main < 0 ? NULL : read_file(entrant, sources->pdata[main]);

    if (text && sources->len == 1 && matches("^\\s*import\\s", text))
        rename_file(entrant, sources, 0, "bot.mjs");
    entrant->build = text ? WORDS("node", "--check", sources->pdata[main]) : NULL;
    entrant->run = text ? WORDS("node", sources->pdata[main]) : NULL;
}

static char **command_with(const char *const *words, const GPtrArray *sources, const char *last)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();

    g_strv_builder_addv(command, (const char **)words);
    for (guint i = 0; i < sources->len; i++)
        g_strv_builder_add(command, sources->pdata[i]);
    if (last)
        g_strv_builder_add(command, last);
    return g_strv_builder_end(command);
}

static void choose_c(Entrant *entrant, GPtrArray *sources)
{
    g_autoptr(GPtrArray) plain = select_files(sources, "\\.c$");
    const bool is_c = plain->len == sources->len;

    entrant->build =
        command_with((const char *const[]){is_c ? "cc" : "c++", "-O2", "-pthread", "-o", ".program",
                                           "-x", is_c ? "c" : "c++", NULL},
                     sources, "-lm");
    entrant->run = WORDS("./.program");
}

static void choose_java(Entrant *entrant, GPtrArray *sources)
{
    g_autofree char *main = NULL;

    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *text = read_file(entrant, sources->pdata[i]);
        g_autofree char *public =
            find_group("^[ ]{0,3}public\\s+(?:final\\s+)?class\\s+([^\\s{<]+)", text);
        g_autofree char *package = find_group("^\\s*package\\s+([\\w.]+)", text);
        g_autofree char *starter = find_group(
            "(?s).*^[ "
            "]{0,3}(?:public\\s+)?(?:final\\s+)?class\\s+([^\\s{<]+).*?\\bvoid\\s+main\\s*\\(",
            text);
        g_autofree char *file = g_strconcat(public ? public : "", ".java", NULL);

        /* Java insists on this name, and a submission has its author's. */
        if (public && !strchr(public, '/'))
            rename_file(entrant, sources, i, file);
        if (starter && !main)
            main = g_strconcat(package ? package : "", package ? "." : "", starter, NULL);
    }
    entrant->build =
        command_with((const char *const[]){"javac", "-J-Xmx512m", "-proc:none", "-encoding",
                                           "UTF-8", "-d", ".classes", NULL},
                     sources, NULL);
    entrant->run = WORDS("java", JAVA_FLAGS, "-cp", ".classes", main ? main : "Main");
}

/* False if it has no source in any of them. */
static bool choose_language(Entrant *entrant, const GPtrArray *files)
{
    static const struct {
        const char *pattern;
        void (*choose)(Entrant *entrant, GPtrArray *sources);
    } languages[] = {{"\\.py$", choose_python},
                     {"^(?!node_modules/).*\\.[cm]?js$", choose_javascript},
                     {"\\.(c|cc|cpp|cxx)$", choose_c},
                     {"\\.java$", choose_java}};
    g_autoptr(GPtrArray) mains =
        select_files(files, "^(main|bot)\\.(py|[cm]?js|c|cc|cpp|cxx|java)$");
    int found = -1;

    for (int i = 0; i < (int)G_N_ELEMENTS(languages); i++) {
        g_autoptr(GPtrArray) sources =
            select_files(mains->len > 0 ? mains : files, languages[i].pattern);

        if (sources->len > 0 && found >= 0) {
            entrant->fault =
                g_strdup(tr("it has files in several languages; add a script named run"));
            return true;
        }
        found = sources->len > 0 ? i : found;
    }
    g_autoptr(GPtrArray) sources = found < 0 ? NULL : select_files(files, languages[found].pattern);
    if (sources)
        languages[found].choose(entrant, sources);
    return sources != NULL;
}

/* False unless exactly one of the files that match is a program. */
static bool choose_program(Entrant *entrant, const GPtrArray *files, const char *pattern)
{
    g_autoptr(GPtrArray) programs = select_files(files, pattern);

    for (guint i = programs->len; i-- > 0;)
        if (!is_program(entrant, programs->pdata[i]))
            g_ptr_array_remove_index(programs, i);
    entrant->run = programs->len == 1 ? WORDS(programs->pdata[0]) : NULL;
    return entrant->run != NULL;
}

void recipe_choose(Entrant *entrant, const GPtrArray *files)
{
    g_autoptr(GPtrArray) scripts =
        select_files(files, files->len == 1 ? "^run$|\\.sh$" : "^run(\\.sh)?$");
    g_autoptr(GPtrArray) engines = select_files(files, "^" ENGINE_PREFIX);

    entrant->is_engine = g_str_has_prefix(entrant->name, ENGINE_PREFIX) || engines->len > 0;
    if (scripts->len > 0)
        entrant->run = is_program(entrant, scripts->pdata[0]) ? WORDS(scripts->pdata[0])
                                                              : WORDS("sh", scripts->pdata[0]);
    else if (!choose_program(entrant, files, "^" ENGINE_PREFIX "(?!.*\\.py$)") &&
             !choose_language(entrant, files) && !choose_program(entrant, files, "^[^/]*$"))
        entrant->fault = g_strdup(tr("it has no program for this machine, no script named run, and "
                                     "no Python, JavaScript, C, C++ or Java file"));
}
