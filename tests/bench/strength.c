/* A match between two computer players, from level openings, each played with both colours. It
 * stops once a sequential test has decided. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/computer/decide.h"
#include "common/protocol/vocabulary.h"
#include "common/tournament/elo.h"
#include "tests/train/openings.h"

enum { OPENING_NODES = 5000 };

/* The sequential test tells "no stronger" from "so much stronger", and errs once in twenty. */
#define ELO_STRONGER 30.0

typedef struct {
    const char *name;
    Engine *engine;
    int64_t micros;
    int64_t deadline;
} Player;

typedef struct {
    int games[3]; /* lost, drawn and won by the first player */
    PairScores pairs;
} Tally;

static bool is_past(void *player)
{
    return g_get_monotonic_time() >= ((const Player *)player)->deadline;
}

/* LEVEL_NONE unless it is one of fixed strength. */
static Level level_of(const char *name)
{
    const bool is_numbered = g_str_has_prefix(name, "level");
    const Level level = (Level)vocabulary_find(
        LEVEL_WORDS, is_numbered ? name + strlen("level") : name, LEVEL_NONE);

    return decide_takes_its_time(level) || is_numbered != (level_number(level) > 0) ? LEVEL_NONE
                                                                                    : level;
}

static Cell choose(Player *player, const Board *board, Rng *rng)
{
    const Effort effort = {strtoll(player->name, NULL, 10),
                           g_ascii_isdigit(*player->name) ? NULL : is_past, player,
                           .untrained = g_str_has_suffix(player->name, "untrained")};

    player->deadline = g_get_monotonic_time() + player->micros;
    if (level_of(player->name) != LEVEL_NONE)
        return decide_at_level(player->engine, board, level_of(player->name), &(Effort){0}, rng)
            .value;
    return hard_think(player->engine, board, &effort, rng).move;
}

static void play_pair(Player *players, const Board *opening, Rng *rng, Tally *tally)
{
    double share = 0;

    for (Side first = SIDE_X; first <= SIDE_O; first++) {
        g_autoptr(Board) board = board_copy(opening);

        while (board->outcome == BOARD_OPEN)
            board_play(board, choose(&players[board_turn(board) != first], board, rng));
        const int halves =
            board_winner(board) == SIDE_NONE ? 1 : 2 * (board_winner(board) == first);
        tally->games[halves]++;
        share += halves / 4.0;
    }
    elo_add_pair(&tally->pairs, share);
}

static void report(const Player *players, const Tally *tally)
{
    static const char *const verdicts[] = {
        [SPRT_UNDECIDED] = "undecided", [SPRT_LOWER] = "no stronger", [SPRT_UPPER] = "stronger"};
    const EloEstimate elo = elo_estimate(&tally->pairs);

    printf("%s against %s: %d won, %d drawn, %d lost; Elo %+.0f, give or take %.0f; %s\n",
           players[0].name, players[1].name, tally->games[2], tally->games[1], tally->games[0],
           elo.difference, elo.error, verdicts[elo_test(&tally->pairs, 0, ELO_STRONGER)]);
}

/* As managers of engines read them. */
static void print_opening(const Board *board)
{
    for (int ply = 0; ply < board->ply; ply++)
        printf("%c%d", 'a' + rules_col(&board->rules, board->moves[ply]) - 1,
               rules_row(&board->rules, board->moves[ply]));
    putchar('\n');
}

static bool is_player(const char *name)
{
    return strtol(name, NULL, 10) > 0 || level_of(name) != LEVEL_NONE ||
           strcmp(name, "hard") == 0 || strcmp(name, "untrained") == 0;
}

typedef struct {
    int games;
    int millis;
    int size;
    int seed;
    char *variant;
    gboolean all;
    gboolean openings;
} Flags;

static bool read_flags(int argc, char **argv, Flags *flags, Rules *rules)
{
    const GOptionEntry entries[] = {
        {"games", 0, 0, G_OPTION_ARG_INT, &flags->games, "At most so many (400)", "N"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &flags->all, "Play on when the test has decided", NULL},
        {"ms", 0, 0, G_OPTION_ARG_INT, &flags->millis, "The time for a move (10)", "N"},
        {"size", 0, 0, G_OPTION_ARG_INT, &flags->size, "Of the board (15)", "N"},
        {"variant", 0, 0, G_OPTION_ARG_STRING, &flags->variant, "Such as renju (freestyle)",
         "WORD"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &flags->seed, "For the openings (1)", "N"},
        {"openings", 0, 0, G_OPTION_ARG_NONE, &flags->openings, "Only print the openings", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("PLAYER PLAYER");

    g_option_context_set_summary(
        context,
        "A player is easy, medium, strong, level1 to level11, hard, "
        "untrained (hard without its network), or a number of nodes, as in 2000 or 2000untrained.");
    g_option_context_add_main_entries(context, entries, NULL);
    const bool parsed = g_option_context_parse(context, &argc, &argv, NULL);
    *rules = (Rules){flags->size, flags->size, .k = GOMOKU_K};
    while (flags->variant && rules->variant < VARIANT_UNKNOWN &&
           strcmp(VARIANT_WORDS[rules->variant], flags->variant) != 0)
        rules->variant++;
    g_free(flags->variant);
    return parsed && rules_valid(rules) && flags->games > 0 &&
           (flags->openings || (argc == 3 && is_player(argv[1]) && is_player(argv[2])));
}

int main(int argc, char **argv)
{
    Flags flags = {400, 10, GOMOKU_SIZE, .seed = 1};
    Rules rules;

    if (!read_flags(argc, argv, &flags, &rules)) {
        fputs("strength: see --help\n", stderr);
        return EXIT_FAILURE;
    }
    g_autoptr(Engine) judge = hard_new();
    g_autoptr(Engine) own = hard_new();
    g_autoptr(Engine) other = hard_new();
    Player players[] = {{argv[1], own, flags.millis * 1000, 0},
                        {flags.openings ? NULL : argv[2], other, flags.millis * 1000, 0}};
    Rng opener = {(uint64_t)flags.seed};
    Rng rng = {rng_next(&opener)};
    Tally tally = {0};

    for (int games = 0; games < flags.games &&
                        (flags.all || elo_test(&tally.pairs, 0, ELO_STRONGER) == SPRT_UNDECIDED);
         games += 2) {
        g_autoptr(Board) opening =
            openings_make(judge, &rules, &(Effort){.nodes = OPENING_NODES}, &opener);

        if (flags.openings)
            print_opening(opening);
        else
            play_pair(players, opening, &rng, &tally);
    }
    if (!flags.openings)
        report(players, &tally);
    return EXIT_SUCCESS;
}
