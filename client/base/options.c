#include "client/base/options.h"

#include <math.h>
#include <string.h>

#include "client/base/locale.h"
#include "client/base/page_link.h"
#include "client/base/play_request.h"
#include "common/base/error.h"
#include "common/base/flags.h"
#include "common/base/text.h"
#include "common/render/text_writer.h"

enum {
    GAMES_MAX = 1000000,
    MOVE_SECONDS_MAX = 86400,
    START_SECONDS = 15,
    CONTEST_START_SECONDS = 5,
    JOBS_MAX = 256
};

/* The flags as given. Texts are taken as file names, so that no locale can refuse them. */
typedef struct {
    char *subjects[TASK_RESUME];
    char *marks;
    char **bots; /* lists, so that a second one is noticed */
    char **engines;
    char *notation;
    char *as;
    char *games;
    char *opening;
    char *move_time;
    char *start_time;
    char *jobs;
    char *seed;
    char *sprt;
    gboolean no_sandbox;
    const char *address;
    gboolean resume;
    gboolean print_key;
    gboolean plain;
    gboolean local;
    gboolean tls;
    gboolean quiet;
    gboolean help;
    gboolean version;
} Given;

static void given_clear(Given *given)
{
    for (Task task = TASK_MENU; task < TASK_RESUME; task++)
        g_free(given->subjects[task]);
    g_free(given->marks);
    g_strfreev(given->bots);
    g_strfreev(given->engines);
    g_free(given->notation);
    g_free(given->as);
    g_free(given->games);
    g_free(given->opening);
    g_free(given->move_time);
    g_free(given->start_time);
    g_free(given->jobs);
    g_free(given->seed);
    g_free(given->sprt);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Given, given_clear)

#define misuse(error, ...) problem_of_kind(error, PROBLEM_USAGE, __VA_ARGS__)
#define TEXT 0, 0, G_OPTION_ARG_FILENAME
#define TEXTS 0, 0, G_OPTION_ARG_FILENAME_ARRAY
#define SWITCH 0, 0, G_OPTION_ARG_NONE

static char *write_help(const GOptionEntry *entries)
{
    const TextWriter writer = {.out = g_string_new(NULL), .lang = locale_lang()};

    write_line(&writer, "Usage: inarow [FLAG...] [ADDRESS]");
    write_line(&writer, "   or: inarow --contest WORDS --out DIR [FLAG...] PATH...");
    write_end_line(&writer);
    write_line(&writer, "Plays tic-tac-toe, gomoku and every k-in-a-row game between.\n"
                        "ADDRESS is HOST, HOST:PORT, or a link to the server's page or to a "
                        "game\n(default: $INAROW_SERVER, then localhost).");
    write_end_line(&writer);
    flags_put_help(writer.out, entries);
    return g_strchomp(g_string_free(writer.out, FALSE));
}

static void add_task_flags(GArray *all, Given *given)
{
    const GOptionEntry entries[] = {
        {"play", TEXT, &given->subjects[TASK_PLAY], tr("Play one game, such as 'hard gomoku 3+2'"),
         "WORDS"},
        {"puzzle", TEXT, &given->subjects[TASK_PUZZLE],
         tr("Solve puzzles, beginning with this one"), "NUMBER|daily|next"},
        {"join", TEXT, &given->subjects[TASK_JOIN], tr("Take the empty seat in a game"), "GAME"},
        {"watch", TEXT, &given->subjects[TASK_WATCH], tr("Watch a game"), "GAME"},
        {"replay", TEXT, &given->subjects[TASK_REPLAY], tr("Step through a stored game, or a file"),
         "GAME|FILE"},
        {"export", TEXT, &given->subjects[TASK_EXPORT],
         tr("Print one game, all games of a tournament, room or file, or all of yours"),
         "ID|@ROOM|FILE|mine"},
        {"as", TEXT, &given->as,
         tr("For --export: json (the default), sgf or psq; for --standings: csv or json"),
         "FORMAT"},
        {"resume", SWITCH, &given->resume, tr("Go back to your unfinished game"), NULL},
        {"register", TEXT, &given->subjects[TASK_REGISTER],
         tr("Make an account, and stay logged in"), "NAME"},
        {"login", TEXT, &given->subjects[TASK_LOGIN], tr("Log in, and stay so"), "NAME"},
        {"print-key", SWITCH, &given->print_key,
         tr("With --login or --register: print a key for INAROW_KEY, and do not save it"), NULL},
        {"organize", TEXT, &given->subjects[TASK_ORGANIZE],
         tr("Open a tournament, such as 'swiss gomoku 5+3'"), "WORDS"},
        {"enter", TEXT, &given->subjects[TASK_ENTER], tr("Take part in a tournament"),
         "TOURNAMENT"},
        {"accept", TEXT, &given->subjects[TASK_ACCEPT],
         tr("Let an engine or a bot accept the challenges that match WORDS"), "WORDS"},
        {"contest", TEXT, &given->subjects[TASK_CONTEST],
         tr("Run a contest, such as 'round-robin 7x7x4', among the programs at the PATHs"),
         "WORDS"},
        {"standings", TEXT, &given->subjects[TASK_STANDINGS], tr("Print how a tournament stands"),
         "TOURNAMENT"},
        {"ask", TEXT, &given->subjects[TASK_ASK],
         tr("Print the answer to a request, such as 'top gomoku'"), "REQUEST"},
    };

    g_array_append_vals(all, entries, G_N_ELEMENTS(entries));
}

static bool is_known_encoding(const char *name)
{
    g_autofree char *nothing = name ? g_convert("", 0, "UTF-8", name, NULL, NULL, NULL) : NULL;

    return !name || nothing;
}

static bool read_flags(Options *options, Given *given, int argc, char **argv, GError **error)
{
    g_autoptr(GArray) all = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    const GOptionEntry entries[] = {
        {"local", SWITCH, &given->local, tr("Offline: the computer, or two at one keyboard"), NULL},
        {"plain", SWITCH, &given->plain, tr("Prompts and printed boards, not the full screen"),
         NULL},
        {"name", TEXT, &options->name, tr("Your name (default: your login name)"), "NAME"},
        {"marks", TEXT, &given->marks, tr("The two marks to draw (default: *#)"), "XO"},
        {"notation", TEXT, &given->notation, tr("Name cells by letters (h8) or numbers (8 8)"),
         "WORD"},
        {"encoding", TEXT, &options->encoding, tr("Read game files in this encoding, such as Big5"),
         "NAME"},
        {"tls", SWITCH, &given->tls, tr("Connect with TLS, and verify the server"), NULL},
        {"ca", TEXT, &options->ca, tr("With TLS, trust the certificates in this file"), "FILE"},
        {"engine", TEXTS, &given->engines, tr("Let a Gomocup engine play"), "COMMAND"},
        {"bot", TEXTS, &given->bots, tr("Let a program play that reads a state and prints ROW COL"),
         "COMMAND"},
        {"games", TEXT, &given->games, tr("The number of games that the engine plays"), "N"},
        {"opening", TEXT, &given->opening, tr("Begin each game with so many random moves"),
         "PLIES"},
        {"openings", TEXT, &options->openings, tr("Begin with the openings in this file"), "FILE"},
        {"move-time", TEXT, &given->move_time,
         tr("The program's time for a move (default: engine 1, bot 10, or by the clock)"),
         "SECONDS"},
        {"start-time", TEXT, &given->start_time,
         tr("The program's time to start and load (default: 15)"), "SECONDS"},
        {"quiet", SWITCH, &given->quiet, tr("Show nothing of what the engine prints"), NULL},
        {"out", TEXT, &options->contest.out, tr("The directory for a contest's results"), "DIR"},
        {"jobs", TEXT, &given->jobs,
         tr("How many games a contest plays at once (default: one for each core)"), "N"},
        {"seed", TEXT, &given->seed,
         tr("The seed for a contest's random openings and computer moves (default: 1)"), "N"},
        {"sprt", TEXT, &given->sprt,
         tr("Stop a contest of two once a sequential test picks one of these Elo leads"),
         "ELO0,ELO1"},
        {"no-sandbox", SWITCH, &given->no_sandbox,
         tr("Run a contest's programs without a sandbox, with all your rights"), NULL},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &given->help, tr("Print this list, and exit"), NULL},
        {"version", SWITCH, &given->version, tr("Print the version, and exit"), NULL},
    };

    add_task_flags(all, given);
    g_array_append_vals(all, entries, G_N_ELEMENTS(entries));
    if (!flags_parse((const void *)all->data, NULL, &argc, argv, locale_lang(), error))
        return false;
    if (!is_known_encoding(options->encoding))
        return misuse(error, tr("there is no encoding \"%s\"; iconv --list names them"),
                      options->encoding);
    if (given->subjects[TASK_CONTEST]) {
        options->contest.paths = g_strdupv(argv + 1 + (argc > 1 && strcmp(argv[1], "--") == 0));
        argc = 1;
    }
    given->address = argc > 1 ? argv[1] : NULL;
    if (given->help || given->version)
        options->answer =
            given->help ? write_help((const void *)all->data) : g_strdup("inarow " PACKAGE_VERSION);
    return argc <= 2 ||
           misuse(error, tr("\"%s\" is one argument too many; the words of --play go in quotes"),
                  argv[2]);
}

/* Anything with a dot or a slash is a file. Its name is taken as given. */
static void find_file(Options *options, const char *subject)
{
    g_autoptr(GRegex) from = g_regex_new("^(.*?)\\bfrom +(.*?[./].*?)(?: +([0-9]{1,3}))? *$",
                                         G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if ((options->task == TASK_REPLAY || options->task == TASK_EXPORT) && strpbrk(subject, "./") &&
        !strstr(subject, "://"))
        options->file = g_strdup(subject);
    if (options->task != TASK_PLAY || !g_regex_match(from, subject, 0, &match))
        return;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_autofree char *words = locale_decode(parts[1]);
    g_free(options->subject);
    options->subject = text_fold(words);
    options->file = g_strdup(parts[2]);
    options->file_moves = parts[3] ? (int)g_ascii_strtoll(parts[3], NULL, 10) : -1;
}

static bool read_task(Options *options, const Given *given, GError **error)
{
    int count = given->resume;
    g_auto(PlayRequest) play = {0};
    Failure failure = {.lang = locale_lang()};

    options->task = given->resume ? TASK_RESUME : TASK_MENU;
    for (Task task = TASK_PLAY; task < TASK_RESUME; task++) {
        if (!given->subjects[task])
            continue;
        if (count++ > 0)
            return misuse(error, "%s",
                          tr("give only one task, such as --play, --join, --enter or --resume"));
        g_autofree char *subject = locale_decode(given->subjects[task]);
        options->task = task;
        const char *id = task == TASK_PUZZLE && strstr(subject, "?puzzle=")
                             ? strrchr(subject, '=') + 1
                         : g_str_has_prefix(subject, "http") && strstr(subject, "://")
                             ? g_strdelimit(strrchr(subject, '/') + 1, "#?", '\0')
                             : subject;

        options->subject = options_ask_for_errand(options) ? g_strdup(id) : text_fold(id);
        find_file(options, given->subjects[task]);
    }
    return options->task != TASK_PLAY || play_request_read(&play, options->subject, &failure) ||
           misuse(error, "--play: %s", failure.message);
}

/* The link says what to do, unless a flag does. */
static void follow_link(Options *options, PageLink *link)
{
    static const Task tasks[] = {[LINK_TO_PAGE] = TASK_MENU,        [LINK_TO_JOIN] = TASK_JOIN,
                                 [LINK_TO_WATCH] = TASK_WATCH,      [LINK_TO_SEAT] = TASK_RESUME,
                                 [LINK_TO_TOURNAMENT] = TASK_ENTER, [LINK_TO_PUZZLE] = TASK_PUZZLE};

    options->page = g_steal_pointer(&link->page);
    options->invite_address = (InviteAddress){link->address, link->tls};
    options->servers[options->server_count++] = link->address;
    if (options->task != TASK_MENU)
        return;
    options->task = tasks[link->target];
    options->follows_link = link->target == LINK_TO_JOIN;
    options->subject = link->subject ? text_fold(link->subject) : NULL;
}

static bool read_address(Options *options, const Given *given, GError **error)
{
    const char *usual = g_getenv("INAROW_SERVER");
    const char *text = given->address                     ? given->address
                       : usual && *usual && !given->local ? usual
                                                          : NULL;
    const char *subject =
        options->task < TASK_RESUME && !given->local ? given->subjects[options->task] : NULL;
    g_auto(PageLink) link = {0};

    if ((text || subject) && page_link_read(&link, text ? text : subject)) {
        follow_link(options, &link);
        return link.tls || !(given->tls || options->ca) ||
               misuse(error, "%s", tr("--tls and --ca need a link that begins with https://"));
    }
    text = text ? text : "localhost";

    options->invite_address.tls = given->tls || options->ca;
    g_auto(GStrv) list = g_strsplit(text, ",", SERVERS_MAX);
    do {
        const char *one = *list ? g_strstrip(list[options->server_count]) : "";
        if (!address_parse(one, &options->servers[options->server_count++]))
            return misuse(error,
                          tr("\"%s\" is no address: write HOST, HOST:PORT or a link that begins "
                             "with https://"),
                          one);
    } while (list[options->server_count]);
    options->invite_address.address = options->servers[0];
    return true;
}

/* The key leaves the environment, so that no engine gets it. */
static bool read_player(Options *options, const Given *given, GError **error)
{
    const char *key = g_getenv("INAROW_KEY");

    options->key = key && *key ? text_fold(key) : NULL;
    g_unsetenv("INAROW_KEY");
    options->print_key = given->print_key;
    if (given->print_key && options->task != TASK_REGISTER && options->task != TASK_LOGIN)
        return misuse(error, "%s", tr("--print-key goes with --register or --login"));
    char **commands = given->bots ? given->bots : given->engines;
    if (commands && (commands[1] || (given->bots && given->engines)))
        return misuse(
            error, "%s",
            tr("give only one --engine or --bot; each program needs a client of its own"));
    options->is_bot = given->bots != NULL;
    options->engine = g_strdup(commands ? *commands : NULL);
    return true;
}

static bool read_name(Options *options, GError **error)
{
    g_autofree char *given = g_steal_pointer(&options->name);
    g_autofree char *name = locale_decode(given ? given : g_get_user_name());

    if (given && !text_is_prose(name, NAME_LENGTH_MAX))
        return misuse(error,
                      tr("--name must be 1 to %d characters, none of them a control character"),
                      NAME_LENGTH_MAX);
    options->name = given || !options->engine ? text_safe(name, NAME_LENGTH_MAX) : NULL;
    return true;
}

static bool read_marks(Options *options, const Given *given, GError **error)
{
    g_autofree char *text = locale_decode(given->marks ? given->marks : MARK_FIRST MARK_SECOND);
    int count = 0;

    for (const char *at = text; *at && count <= 2; at = g_utf8_next_char(at)) {
        const gunichar mark = g_utf8_get_char(at);
        /* Spaces, and the variation selectors that come with emoji, are no marks. */
        if (g_unichar_isspace(mark) || text_char_width(mark) == 0)
            continue;
        if (count < 2)
            g_unichar_to_utf8(mark, options->marks[count]);
        count++;
    }
    return (count == 2 && text_is_clean(text) &&
            strcmp(options->marks[0], options->marks[1]) != 0) ||
           misuse(error, "%s", tr("--marks must be two different characters, such as XO"));
}

static int find_word(const char *const *words, const char *given)
{
    g_autofree char *decoded = locale_decode(given ? given : words[0]);
    g_autofree char *word = text_fold(decoded);

    return vocabulary_find(words, word, -1);
}

static bool read_words(Options *options, const Given *given, GError **error)
{
    const int notation = find_word(NOTATION_WORDS, given->notation);
    const bool is_table = options->task == TASK_STANDINGS;
    const int format =
        find_word(is_table ? (const char *const[]){"json", "csv", NULL} : FILE_WORDS, given->as);

    if (notation < 0)
        return misuse(error, "%s", tr("--notation must be letters or numbers"));
    if (format < 0 || (given->as && options->task != TASK_EXPORT && !is_table))
        return misuse(
            error, "%s",
            tr("--as must be json, sgf or psq with --export, and csv or json with --standings"));
    options->has_notation = given->notation != NULL;
    options->notation = (Notation)notation;
    options->as = is_table ? FILE_JSON : (FileFormat)format;
    options->has_format = given->as != NULL;
    options->as_csv = is_table && format > 0;
    return true;
}

static bool read_number(const char *flag, const char *text, double min, double max, double *value,
                        GError **error)
{
    g_autofree char *plain = text ? text_fold(text) : NULL;
    const bool whole = min == floor(min);

    return !text ||
           (text_to_decimal(plain, value) && *value >= min && *value <= max &&
            (!whole || *value == floor(*value))) ||
           misuse(error,
                  whole ? tr("%s must be a whole number from %.10g to %.10g")
                        : tr("%s must be a number from %.10g to %.10g"),
                  flag, min, max);
}

static bool read_match(Options *options, const Given *given, GError **error)
{
    double games = 1;
    double opening = 0;
    double seconds = 0;
    const bool is_contest = options->task == TASK_CONTEST;
    double to_start = is_contest ? CONTEST_START_SECONDS : START_SECONDS;

    if (options->task == TASK_ACCEPT && !(options->engine && options->key))
        return misuse(error, "%s",
                      tr("--accept needs --engine or --bot, and an account's key in INAROW_KEY"));
    if (is_contest && given->games)
        return misuse(error, "%s",
                      tr("--games does not go with --contest; put the number among its words, as "
                         "in 'round-robin gomoku games=100'"));
    if (!options->engine && !is_contest &&
        (given->games || given->opening || (options->openings && options->task != TASK_ORGANIZE) ||
         given->move_time || given->start_time || given->quiet))
        return misuse(error, "%s",
                      tr("--games, --opening, --openings, --move-time, --start-time and --quiet "
                         "need --engine or --bot"));
    if (options->engine && (options->task > TASK_ACCEPT || options->task == TASK_PUZZLE))
        return misuse(error, "%s",
                      tr("--engine and --bot go with --play, --join, --enter or --accept"));
    if (options->task == TASK_ENTER && (given->games || given->opening || options->openings))
        return misuse(error, "%s", tr("a tournament sets the games and their openings itself"));
    if (!read_number("--games", given->games, 1, GAMES_MAX, &games, error) ||
        !read_number("--opening", given->opening, 0, CELLS_MAX, &opening, error) ||
        !read_number("--move-time", given->move_time, 0.001, MOVE_SECONDS_MAX, &seconds, error) ||
        !read_number("--start-time", given->start_time, 0.001, MOVE_SECONDS_MAX, &to_start, error))
        return false;
    options->quiet = given->quiet;
    options->start_time = llround(to_start * 1000);
    options->games = (int)games;
    options->opening = (int)opening;
    options->move_time = llround(seconds * 1000);
    return true;
}

static bool read_sprt(ContestOptions *contest, const char *text, GError **error)
{
    enum { ELO_MAX = 1000 };
    g_autofree char *plain = text_fold(text);
    g_auto(GStrv) parts = g_strsplit(plain, ",", 2);

    contest->has_sprt = g_strv_length(parts) == 2;
    for (int i = 0; i < 2 && contest->has_sprt; i++) {
        char *end = NULL;

        contest->sprt[i] = g_ascii_strtod(g_strstrip(parts[i]), &end);
        contest->has_sprt = end > parts[i] && !*end && fabs(contest->sprt[i]) <= ELO_MAX;
    }
    return (contest->has_sprt && contest->sprt[0] < contest->sprt[1]) ||
           misuse(error, "%s",
                  tr("--sprt takes two Elo differences, the lower first, such as 0,10"));
}

/* After the first run, a * takes in the results too. */
static void drop_results_from_paths(ContestOptions *contest)
{
    g_autofree char *out = g_canonicalize_filename(contest->out, NULL);
    char **kept = contest->paths;

    for (char **path = contest->paths; *path; path++) {
        g_autofree char *whole = g_canonicalize_filename(*path, NULL);

        if (strcmp(whole, out) == 0)
            g_free(*path);
        else
            *kept++ = *path;
    }
    *kept = NULL;
}

static bool read_contest(Options *options, const Given *given, GError **error)
{
    ContestOptions *contest = &options->contest;
    double jobs = MIN(g_get_num_processors(), JOBS_MAX);
    double seed = 1;

    if (options->task != TASK_CONTEST)
        return !(contest->out || given->jobs || given->seed || given->sprt || given->no_sandbox) ||
               misuse(error, "%s",
                      tr("--out, --jobs, --seed, --sprt and --no-sandbox go with --contest"));
    if (contest->out)
        drop_results_from_paths(contest);
    if (!contest->out || g_strv_length(contest->paths) < 2)
        return misuse(error, "%s", tr("--contest needs --out DIR, and at least two entrants"));
    if (given->sprt && g_strv_length(contest->paths) != 2)
        return misuse(error, "%s", tr("--sprt compares exactly two entrants"));
    if (!read_number("--jobs", given->jobs, 1, JOBS_MAX, &jobs, error) ||
        !read_number("--seed", given->seed, 0, INT32_MAX, &seed, error))
        return false;
    contest->jobs = (int)jobs;
    contest->seed = (int)seed;
    contest->no_sandbox = given->no_sandbox;
    return !given->sprt || read_sprt(contest, given->sprt, error);
}

bool options_parse(Options *options, int argc, char **argv, GError **error)
{
    g_auto(Given) given = {0};

    if (!read_flags(options, &given, argc, argv, error) || !read_task(options, &given, error) ||
        !read_address(options, &given, error) || !read_player(options, &given, error) ||
        !read_name(options, error) || !read_marks(options, &given, error) ||
        !read_words(options, &given, error) || !read_match(options, &given, error) ||
        !read_contest(options, &given, error))
        return false;
    options->plain = given.plain;
    const bool needs_no_server = options->file && options->task != TASK_PLAY;
    options->local = given.local || (needs_no_server && !given.address);
    if (given.local && (given.address || options->invite_address.tls ||
                        (options->task > TASK_PUZZLE && !needs_no_server)))
        return misuse(error, "%s",
                      tr("--local has no server, so it takes no address and no game but --play"));
    return true;
}

char *options_name_server(const Options *options)
{
    char address[ADDRESS_TEXT_SIZE];
    g_autofree char *ca = options->ca ? g_shell_quote(options->ca) : NULL;

    return g_strconcat(options->page ? options->page
                                     : address_format(&options->invite_address.address, address),
                       ca                                              ? " --ca "
                       : options->invite_address.tls && !options->page ? " --tls"
                                                                       : "",
                       ca, NULL);
}

void options_clear(Options *options)
{
    g_free(options->answer);
    g_free(options->page);
    g_free(options->subject);
    g_free(options->file);
    g_free(options->encoding);
    g_free(options->openings);
    g_free(options->ca);
    g_free(options->name);
    g_free(options->engine);
    g_free(options->key);
    g_strfreev(options->contest.paths);
    g_free(options->contest.out);
}
