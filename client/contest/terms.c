#include "client/contest/terms.h"

#include "client/base/locale.h"
#include "client/bridge/openings.h"
#include "common/base/error.h"
#include "common/protocol/cells.h"
#include "common/protocol/request.h"
#include "common/render/phrase.h"

enum { GAMES_MAX = 100000000, SPRT_GAMES = 1000000 };

#define misuse(error, ...) problem_of_kind(error, PROBLEM_USAGE, __VA_ARGS__)

/* It takes `games` out of the fields, since a server has a lower limit for it. */
static bool take_games(Terms *terms, cJSON *fields, GError **error)
{
    g_autoptr(cJSON) games = cJSON_DetachItemFromObject(fields, "games");

    if (games &&
        (!json_is_whole(games) || games->valuedouble < 1 || games->valuedouble > GAMES_MAX))
        return misuse(error, tr("%s must be a whole number from %.10g to %.10g"), "games", 1.0,
                      (double)GAMES_MAX);
    terms->games = games ? games->valueint : terms->options->contest.has_sprt ? SPRT_GAMES : 0;
    return true;
}

static bool read_book(Terms *terms, const cJSON *setups, GError **error)
{
    const Options *options = terms->options;

    if ((options->openings || options->opening) && (setups || terms->rules.opening != OPENING_FREE))
        return misuse(error, "%s",
                      tr("--opening and --openings do not go with an opening rule such as swap2, "
                         "or with starting moves such as 'from h8 i9'"));
    if (options->openings)
        return (terms->book = openings_read(options, &terms->rules, error)) != NULL;
    terms->book = setups ? g_ptr_array_new_with_free_func((GDestroyNotify)board_free) : NULL;
    for (const cJSON *setup = setups ? setups->child : NULL; setup; setup = setup->next)
        g_ptr_array_add(terms->book, request_setup_board(setup, &terms->rules, &(Failure){0}));
    return true;
}

bool terms_read(Terms *terms, const Options *options, GError **error)
{
    g_autofree char *line = g_strconcat("organize ", options->subject, NULL);
    g_autoptr(cJSON) fields = cJSON_CreateObject();
    g_auto(TypedLine) typed = {0};
    Failure failure = {.lang = locale_lang()};
    Request request = {0};

    terms->options = options;
    typed_split(&typed, line, strlen(line));
    if (!typed_organize(&typed, fields, &failure) || !take_games(terms, fields, error) ||
        !request_read(request_find("organize", false), fields, &request, &failure))
        return !*error && misuse(error, "--contest: %s", failure.message);
    if (request.system == SYSTEM_ARENA || request.rated)
        return misuse(error, "%s", tr("a contest is a round-robin or a swiss, and is not rated"));
    terms->system = request.system;
    terms->rules = request.rules;
    terms->control = request.control;
    terms->rounds = request.rounds;
    terms->games = terms->games ? terms->games : request.games;
    g_strlcpy(terms->title, request.title ? request.title : "", sizeof terms->title);
    return read_book(terms, request.setups, error);
}

void terms_clear(Terms *terms)
{
    g_clear_pointer(&terms->book, g_ptr_array_unref);
}

Board *terms_opening(const Terms *terms, int64_t number)
{
    if (terms->book)
        return board_copy(terms->book->pdata[number % terms->book->len]);
    return openings_random(&terms->rules, terms->options->opening,
                           &(Rng){(uint64_t)terms->options->contest.seed << 32 | (uint64_t)number});
}

static char *digest_book(const Terms *terms)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; terms->book && i < terms->book->len; i++) {
        const Board *board = terms->book->pdata[i];

        encode_position(text, &board->rules, board->marks, board_next_stone(board));
    }
    return terms->book ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1)
                       : g_strdup("none");
}

char *terms_describe(const Terms *terms, const GArray *entrants)
{
    const Options *options = terms->options;
    g_autofree char *book = digest_book(terms);
    GString *text = g_string_new(NULL);

    g_string_append_printf(text, "words: %s %s games=%d rounds=%d\n", SYSTEM_WORDS[terms->system],
                           phrase_setup(&terms->rules, &terms->control).text, terms->games,
                           terms->rounds);
    g_string_append_printf(text, "--seed: %d\n--opening: %d\n--openings: %s\n",
                           options->contest.seed, options->opening, book);
    g_string_append_printf(text, "--move-time: %d ms\n--start-time: %d ms\n",
                           (int)options->move_time, (int)options->start_time);
    g_string_append_printf(text, "--no-sandbox: %d\n--sprt: %g,%g\nentrants: %u\n",
                           options->contest.no_sandbox, options->contest.sprt[0],
                           options->contest.sprt[1], entrants->len);
    for (int i = 0; i < (int)entrants->len; i++)
        g_string_append_printf(text, "%s: %s\n", entrant_at(entrants, i)->name,
                               entrant_at(entrants, i)->digest ? entrant_at(entrants, i)->digest
                                                               : "built in");
    return g_string_free(text, FALSE);
}
