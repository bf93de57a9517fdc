#include "client/engine/brain.h"

#include <string.h>

#include "common/computer/decide.h"

enum {
    USUAL_TURN_MS = 1000,
    OVERHEAD_MICROS = 2500,
    MOVES_TO_PLAN_FOR = 16,
    MEMORY_NEEDED = 20 << 20,
    RULE_RENJU = 4,
    OWN = 1,
    CONTINUOUS = 3
};

typedef enum { LISTING_NONE, LISTING_BOARD, LISTING_SWAP2 } Listing;

struct Brain {
    Engine *engine;
    Rng rng;
    Rules rules; /* without rows until START */
    int rule;
    int64_t turn_ms;
    int64_t left_ms;
    int64_t memory;
    int64_t deadline; /* in microseconds */
    Listing listing;
    bool faulty;     /* a line of that listing was */
    int first_owner; /* of the first stone that was listed or played */
    int counts[2];   /* of its own stones, and the opponent's */
    Cell stones[2][CELLS_MAX];
};

Brain *brain_new(uint64_t seed)
{
    Brain *brain = g_new(Brain, 1);

    *brain = (Brain){hard_new(), {seed}, .turn_ms = USUAL_TURN_MS, .left_ms = INT32_MAX};
    return brain;
}

void brain_free(Brain *brain)
{
    hard_free(brain->engine);
    g_free(brain);
}

/* Up to three, between commas. Returns their number, or 0 for anything else. */
static int read_numbers(const char *text, int numbers[3])
{
    g_auto(GStrv) parts = g_strsplit(text, ",", 3);
    int count = 0;

    for (gint64 number = 0; parts[count]; count++) {
        if (!g_ascii_string_to_signed(g_strstrip(parts[count]), 10, 0, INT16_MAX, &number, NULL))
            return 0;
        numbers[count] = (int)number;
    }
    return count;
}

/* The index at which the stone is in its list, or -1. */
static int find_stone(const Brain *brain, int owner, Cell cell)
{
    for (int i = 0; i < brain->counts[owner]; i++)
        if (brain->stones[owner][i] == cell)
            return i;
    return -1;
}

static bool add_stone(Brain *brain, int owner, Cell cell)
{
    if (cell == CELL_NONE || find_stone(brain, 0, cell) >= 0 || find_stone(brain, 1, cell) >= 0)
        return false;
    if (brain->counts[0] + brain->counts[1] == 0)
        brain->first_owner = owner;
    brain->stones[owner][brain->counts[owner]++] = cell;
    return true;
}

static Cell read_cell(const Brain *brain, const char *text, int *who)
{
    int numbers[3] = {0};
    const int count = read_numbers(text, numbers);

    *who = numbers[2];
    return (Cell)(count >= 2 ? rules_cell(&brain->rules, numbers[1] + 1, numbers[0] + 1)
                             : CELL_NONE);
}

/* Renju has exactly five in it, so it may come with that bit too. */
static Variant variant_of(const Brain *brain)
{
    return variant_of_gomocup(brain->rule == (RULE_RENJU | 1) ? RULE_RENJU : brain->rule);
}

/* The board with its own side to move. The order of the stones does not matter, so none is refused
 * as a foul. Where the numbers of stones do not tell who is x, the first stone does. */
static Board *lay_out(const Brain *brain, Opening opening)
{
    const int lead = brain->counts[1] - brain->counts[0];
    const Side own = (Side)(lead == 0 || lead == 1 ? lead : brain->first_owner);
    Board *board = board_new(
        &(Rules){brain->rules.rows, brain->rules.cols, GOMOKU_K, variant_of(brain), opening});

    for (int owner = 0; owner < 2; owner++)
        for (int i = 0; i < brain->counts[owner]; i++)
            board_give_stone(board, brain->stones[owner][i], owner == 0 ? own : side_other(own));
    board_give_turn(board, own);
    return board;
}

static bool is_past(void *brain)
{
    return g_get_monotonic_time() >= ((const Brain *)brain)->deadline;
}

/* With this share of the turn's time. */
static GameEvent decide(Brain *brain, const Board *board, int parts)
{
    const int64_t micros = 1000 * MIN(brain->turn_ms, brain->left_ms / MOVES_TO_PLAN_FOR);

    brain->deadline = g_get_monotonic_time() + (micros - micros / 50 - OVERHEAD_MICROS) / parts;
    return decide_hard(brain->engine, board, &(Effort){.should_stop = is_past, .context = brain},
                       &brain->rng);
}

static void put_cell(GString *answer, const Rules *rules, Cell cell)
{
    g_string_append_printf(answer, "%s%d,%d", answer->len > 0 ? " " : "",
                           rules_col(rules, cell) - 1, rules_row(rules, cell) - 1);
}

static void move(Brain *brain, GString *answer)
{
    g_autoptr(Board) board = lay_out(brain, OPENING_FREE);
    Cell forbidden[CELLS_MAX];

    if (variant_of(brain) == VARIANT_UNKNOWN) {
        g_string_append(answer, "ERROR only the rules 0, 1, 4, 8 and 9 are known");
    } else if (brain->memory > 0 && brain->memory < MEMORY_NEEDED) {
        g_string_append_printf(answer, "ERROR it needs %d bytes of memory", MEMORY_NEEDED);
    } else if (board_forbidden(board, forbidden) ==
               rules_cell_count(&board->rules) - board->stones) {
        g_string_append(answer, "ERROR no move is left");
    } else {
        const Cell cell = decide(brain, board, 1).value;

        add_stone(brain, 0, cell);
        put_cell(answer, &brain->rules, cell);
    }
}

static void change_sides(Brain *brain)
{
    Cell own[CELLS_MAX];
    const int count = brain->counts[0];

    memcpy(own, brain->stones[0], sizeof own);
    memcpy(brain->stones[0], brain->stones[1], sizeof own);
    memcpy(brain->stones[1], own, sizeof own);
    brain->counts[0] = brain->counts[1];
    brain->counts[1] = count;
}

/* The stones so far are listed as if it were to play the next. */
static void add_in_turn(Brain *brain, Cell cell)
{
    brain->faulty |= !add_stone(brain, 0, cell);
    change_sides(brain);
}

static void answer_swap2(Brain *brain, GString *answer)
{
    g_autoptr(Board) board = lay_out(brain, OPENING_SWAP2);

    if (board->stones != 0 && board->stones != 3 && board->stones != 5) {
        g_string_append(answer, "ERROR swap2 has 0, 3 or 5 stones");
        return;
    }
    while (board->stones < 3) {
        const Cell cell = decide(brain, board, 1).value;

        board_play(board, cell);
        add_in_turn(brain, cell);
        put_cell(answer, &brain->rules, cell);
    }
    if (answer->len > 0) {
        change_sides(brain);
        return;
    }
    board_enter_step(board, &(Due){.kind = STEP_CHOOSE});
    const bool swaps = decide(brain, board, 2).value == TAKE_X;
    board->step = OPENING_RULES[OPENING_FREE].steps;
    const Cell cell = (Cell)(swaps ? CELL_NONE : decide(brain, board, 2).value);
    if (swaps) {
        change_sides(brain);
        g_string_append(answer, "SWAP");
    } else if (add_stone(brain, 0, cell)) {
        put_cell(answer, &brain->rules, cell);
    }
}

static void take_listed(Brain *brain, const char *line, GString *answer)
{
    const Listing listing = brain->listing;
    int who = 0;
    const Cell cell = read_cell(brain, line, &who);

    if (strcmp(line, "DONE") != 0) {
        if (listing == LISTING_SWAP2)
            add_in_turn(brain, cell);
        else
            brain->faulty |= who < OWN || who > CONTINUOUS || !add_stone(brain, who != OWN, cell);
        return;
    }
    brain->listing = LISTING_NONE;
    if (brain->faulty)
        g_string_append(answer, "ERROR a stone is off the board, there twice, or no one's");
    else if (listing == LISTING_SWAP2)
        answer_swap2(brain, answer);
    else
        move(brain, answer);
}

static void take_info(Brain *brain, const char *text)
{
    const char *space = strchr(text, ' ');
    const int64_t value = space ? CLAMP(g_ascii_strtoll(space, NULL, 10), 0, INT32_MAX) : 0;

    if (g_str_has_prefix(text, "TIMEOUT_TURN "))
        brain->turn_ms = value;
    else if (g_str_has_prefix(text, "TIME_LEFT "))
        brain->left_ms = value;
    else if (g_str_has_prefix(text, "TIMEOUT_MATCH "))
        brain->left_ms = value > 0 ? value : INT32_MAX;
    else if (g_str_has_prefix(text, "MAX_MEMORY "))
        brain->memory = value;
    else if (g_str_has_prefix(text, "RULE "))
        brain->rule = (int)value;
}

/* A first search makes the tables, while no clock runs. */
static void start(Brain *brain, const char *sizes, int wanted, GString *answer)
{
    int numbers[3] = {0};
    const int count = read_numbers(sizes, numbers);
    const Rules rules = {numbers[MAX(count - 1, 0)], numbers[0], .k = GOMOKU_K};

    if (count != wanted || MIN(rules.rows, rules.cols) < GOMOKU_K || !rules_valid(&rules)) {
        g_string_append_printf(answer, "ERROR the board must be %d to %d wide", GOMOKU_K,
                               BOARD_SIZE_MAX);
        return;
    }
    g_autoptr(Board) board = board_new(&rules);
    board_play(board, rules_centre(&rules));
    hard_think(brain->engine, board, &(Effort){.nodes = 5000}, &brain->rng);
    brain->rules = rules;
    brain->counts[0] = brain->counts[1] = 0;
    g_string_append(answer, "OK");
}

static bool take_back(Brain *brain, Cell cell)
{
    for (int owner = 0; owner < 2; owner++) {
        const int index = find_stone(brain, owner, cell);
        if (index >= 0) {
            brain->stones[owner][index] = brain->stones[owner][--brain->counts[owner]];
            return true;
        }
    }
    return false;
}

static void take_in_game(Brain *brain, const char *word, const char *rest, GString *answer)
{
    const Cell cell = read_cell(brain, rest, &(int){0});

    brain->listing = strcmp(word, "BOARD") == 0        ? LISTING_BOARD
                     : strcmp(word, "SWAP2BOARD") == 0 ? LISTING_SWAP2
                                                       : LISTING_NONE;
    if (brain->listing != LISTING_NONE || strcmp(word, "RESTART") == 0) {
        brain->counts[0] = brain->counts[1] = 0;
        brain->faulty = false;
        g_string_append(answer, brain->listing == LISTING_NONE ? "OK" : "");
    } else if (strcmp(word, "TAKEBACK") == 0) {
        g_string_append(answer, take_back(brain, cell) ? "OK" : "ERROR there is no stone");
    } else if (strcmp(word, "BEGIN") == 0 || add_stone(brain, 1, cell)) {
        move(brain, answer);
        if (g_str_has_prefix(answer->str, "ERROR"))
            take_back(brain, cell);
    } else {
        g_string_append(answer, "ERROR that is no empty cell");
    }
}

bool brain_take(Brain *brain, const char *line, GString *answer)
{
    static const char *const in_game[] = {"RESTART",    "BEGIN",    "TURN", "BOARD",
                                          "SWAP2BOARD", "TAKEBACK", NULL};
    g_autofree char *upper = g_strstrip(g_ascii_strup(line, -1));
    g_autofree char *word = g_strndup(upper, strcspn(upper, " \t"));
    const char *rest = upper + strlen(word) + strspn(upper + strlen(word), " \t");

    if (!*word || strcmp(word, "END") == 0)
        return !*word;
    if (brain->listing != LISTING_NONE)
        take_listed(brain, upper, answer);
    else if (strcmp(word, "INFO") == 0)
        take_info(brain, rest);
    else if (strcmp(word, "START") == 0 || strcmp(word, "RECTSTART") == 0)
        start(brain, rest, *word == 'R' ? 2 : 1, answer);
    else if (strcmp(word, "ABOUT") == 0)
        g_string_append(answer, "name=\"inarow\", version=\"" PACKAGE_VERSION
                                "\", author=\"The inarow maintainers\"");
    else if (!g_strv_contains(in_game, word))
        g_string_append(answer, "UNKNOWN command");
    else if (brain->rules.rows == 0)
        g_string_append(answer, "ERROR START comes first");
    else
        take_in_game(brain, word, rest, answer);
    return true;
}
