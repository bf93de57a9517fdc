#include "client/screen/setup.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/base/preferences.h"
#include "client/screen/chooser.h"
#include "client/views/menu.h"
#include "common/base/text.h"
#include "common/render/phrase.h"

enum { LABEL_WIDTH = 10, BACK_ARROW_COL = CHOOSER_TEXT_COL + LABEL_WIDTH };

static const char *const LABELS[CHOICES] = {
    N_("Opponent"), N_("Computer"), N_("Game"),  N_("Rows"), N_("Columns"), N_("In a row"),
    N_("Variant"),  N_("Opening"),  N_("Clock"), N_("Seat"), N_("Room"),
};
static const char *const OPPONENTS[] = {N_("person, else computer"), N_("a person"),
                                        N_("an invited friend"), N_("the computer")};
static const char *const SEATS[] = {N_("first"), N_("second"), N_("either")};
static const char *const CLOCKS[] = {"",      "1+0",  "2+1", "3+2", "5+0", "5+3", "10+5",
                                     "15+10", "30+0", "1d",  "3d",  "7d",  "14d"};
enum { CLOCKS_IN_DAYS = 4 };
static const struct {
    const char *name;
    int rows;
    int cols;
    int k;
} GAMES[] = {
    {N_("tic-tac-toe"), 3, 3, 3},        {N_("four in a row, 4x4"), 4, 4, 4},
    {N_("four in a row, 6x7"), 6, 7, 4}, {N_("gomoku, 15x15"), 15, 15, 5},
    {N_("gomoku, 19x19"), 19, 19, 5},
};

enum { GAME_GOMOKU = 3 };

/* -1 for a board of the player's own. */
static int find_game(const int *values)
{
    for (size_t i = 0; i < G_N_ELEMENTS(GAMES); i++)
        if (GAMES[i].rows == values[CHOICE_ROWS] && GAMES[i].cols == values[CHOICE_COLS] &&
            GAMES[i].k == values[CHOICE_K])
            return (int)i;
    return -1;
}

void setup_init(Setup *setup, bool local)
{
    g_autofree char *words = preferences_load();
    g_auto(PlayRequest) play = {0};
    const Request *request = &play.request;

    menu_read_settings(&play, words, &(Failure){0});
    *setup = (Setup){.values = {
                         [CHOICE_OPPONENT] = local && request->opponent != OPPONENT_FRIEND
                                                 ? OPPONENT_COMPUTER
                                                 : request->opponent,
                         [CHOICE_LEVEL] = request->level,
                         [CHOICE_ROWS] = request->rules.rows,
                         [CHOICE_COLS] = request->rules.cols,
                         [CHOICE_K] = request->rules.k,
                         [CHOICE_VARIANT] = request->rules.variant,
                         [CHOICE_OPENING] = request->rules.opening,
                         [CHOICE_SEAT] = request->seat,
                     }};
    g_strlcpy(setup->room, request->room ? request->room : "", sizeof setup->room);
    if (request->control.base_ms > 0)
        g_snprintf(setup->clock, sizeof setup->clock, "%.6g+%.6g",
                   request->control.base_ms / 60000.0, request->control.increment_ms / 1000.0);
    if (request->control.turn_ms > 0 && !local)
        g_snprintf(setup->clock, sizeof setup->clock, "%.6gd",
                   (double)request->control.turn_ms / DAY_MS);
    for (size_t i = 0; i < G_N_ELEMENTS(CLOCKS); i++)
        if (strcmp(CLOCKS[i], setup->clock) == 0)
            setup->values[CHOICE_CLOCK] = (int)i;
    setup->values[CHOICE_GAME] = MAX(find_game(setup->values), 0);
}

static void set_game(int *values, int game)
{
    values[CHOICE_GAME] = game;
    values[CHOICE_ROWS] = GAMES[game].rows;
    values[CHOICE_COLS] = GAMES[game].cols;
    values[CHOICE_K] = GAMES[game].k;
}

/* It acts when the board changes, so the player can still choose random afterwards. */
static void suit_level_to_board(int *values)
{
    if (values[CHOICE_LEVEL] == LEVEL_RANDOM)
        values[CHOICE_LEVEL] = (int)menu_usual_level(
            &(Rules){.rows = values[CHOICE_ROWS], .cols = values[CHOICE_COLS]});
}

Setup setup_for_gomoku(const Setup *setup)
{
    Setup gomoku = *setup;

    gomoku.passing = true;
    set_game(gomoku.values, GAME_GOMOKU);
    suit_level_to_board(gomoku.values);
    return gomoku;
}

static Rules rules_of(const int *values)
{
    return (Rules){values[CHOICE_ROWS], values[CHOICE_COLS], values[CHOICE_K],
                   (Variant)values[CHOICE_VARIANT], (Opening)values[CHOICE_OPENING]};
}

static bool is_valid(const int *values)
{
    return rules_valid((Rules[]){rules_of(values)});
}

/* The choice that has just been made stands, and the others give way. */
static void make_valid(int *values, Choice made)
{
    const bool needs_renju = OPENING_RULES[values[CHOICE_OPENING]].renju;

    if (needs_renju && made == CHOICE_OPENING)
        values[CHOICE_VARIANT] = VARIANT_RENJU;
    if (needs_renju && values[CHOICE_VARIANT] != VARIANT_RENJU)
        values[CHOICE_OPENING] = OPENING_FREE;
    if (!is_valid(values) && (made == CHOICE_VARIANT || made == CHOICE_OPENING))
        set_game(values, GAME_GOMOKU);
    if (!rules_suit_opening((Rules[]){rules_of(values)}))
        values[CHOICE_OPENING] = OPENING_FREE;
    if (!is_valid(values))
        values[CHOICE_VARIANT] = VARIANT_FREESTYLE;
}

static bool has_days(const Setup *setup)
{
    return g_str_has_suffix(setup->clock, "d");
}

/* Days for a move are for two people. The choice that has just been made stands. */
static void suit_opponent_to_clock(Setup *setup, Choice made)
{
    int *values = setup->values;

    if (!has_days(setup) || values[CHOICE_OPPONENT] == OPPONENT_HUMAN ||
        values[CHOICE_OPPONENT] == OPPONENT_FRIEND)
        return;
    if (made == CHOICE_CLOCK) {
        values[CHOICE_OPPONENT] = OPPONENT_FRIEND;
        return;
    }
    values[CHOICE_CLOCK] = 0;
    *setup->clock = '\0';
}

static char *words_of(const Setup *setup)
{
    const int *values = setup->values;

    return g_strdup_printf(
        "%s level %s %dx%dx%d %s %s %s %s %s%s", OPPONENT_WORDS[values[CHOICE_OPPONENT]],
        LEVEL_WORDS[values[CHOICE_LEVEL]], values[CHOICE_ROWS], values[CHOICE_COLS],
        values[CHOICE_K], VARIANT_WORDS[values[CHOICE_VARIANT]],
        values[CHOICE_OPENING] == OPENING_FREE ? "" : OPENING_WORDS[values[CHOICE_OPENING]],
        values[CHOICE_SEAT] == SIDE_NONE ? "" : SIDE_WORDS[values[CHOICE_SEAT]], setup->clock,
        *setup->room ? "@" : "", setup->room);
}

static void remember(const Setup *setup)
{
    g_autofree char *words = words_of(setup);

    if (!setup->passing)
        preferences_save(words);
}

void setup_request(const Setup *setup, PlayRequest *play)
{
    g_autofree char *words = words_of(setup);

    play_request_read(play, words, &(Failure){0});
}

static const char *value_text(const Screen *screen, const Setup *setup, Choice choice,
                              Label *scratch)
{
    const int value = setup->values[choice];

    switch (choice) {
    case CHOICE_OPPONENT:
        return screen->model->options->local && value == OPPONENT_FRIEND ? tr("a friend, here")
                                                                         : tr(OPPONENTS[value]);
    case CHOICE_LEVEL:
        *scratch = phrase_level(&screen->writer, (Level)value);
        return scratch->text;
    case CHOICE_GAME:
        return find_game(setup->values) < 0 ? tr("your own")
                                            : tr(GAMES[find_game(setup->values)].name);
    case CHOICE_VARIANT:
        return phrase_variant(&screen->writer, (Variant)value);
    case CHOICE_OPENING:
        return value == OPENING_FREE ? tr("free") : OPENING_WORDS[value];
    case CHOICE_CLOCK:
        g_snprintf(scratch->text, sizeof scratch->text, tr("%s for each move (correspondence)"),
                   setup->clock);
        return has_days(setup) ? scratch->text : *setup->clock ? setup->clock : tr("none");
    case CHOICE_SEAT:
        return tr(SEATS[value]);
    case CHOICE_ROOM:
        return *setup->room ? setup->room : tr("the public lobby");
    default:
        return text_from_integer(scratch->text, value);
    }
}

static void draw(Screen *screen, const Setup *setup, Chooser *chooser)
{
    const Choice count = screen->model->options->local ? CHOICE_ROOM : CHOICES;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    Label scratch;

    if (!frame_begin(tr("New game")))
        return;
    for (Choice choice = 0; choice < count; choice++) {
        GString *row = g_string_new(NULL);
        text_append_padded(row, tr(LABELS[choice]), LABEL_WIDTH);
        g_autofree char *value = text_shorten(value_text(screen, setup, choice, &scratch),
                                              terminal_cols() - BACK_ARROW_COL - 4);
        g_string_append_printf(row, "< %s >", value);
        g_ptr_array_add(rows, g_string_free(row, FALSE));
    }
    g_ptr_array_add(rows, g_strdup(tr("Start")));
    chooser_draw(chooser, 2, (const char *const *)rows->pdata, (int)rows->len);
    frame_finish(screen, tr("Up/Down choose  Left/Right change  Enter start  Esc back"));
}

void setup_ask_room(Screen *screen, Setup *setup)
{
    g_autofree char *name =
        frame_ask(screen, tr("Room"), tr("Its name, or none for the public lobby:"), ROOM_MAX);
    const char *bare = name && *name == '@' ? name + 1 : name;
    g_autoptr(cJSON) fields = cJSON_CreateObject();
    Failure failure = {.lang = locale_lang()};
    Request request;

    if (!bare)
        return;
    json_add_text(fields, "room", *bare ? bare : NULL);
    if (request_read(request_find("list", false), fields, &request, &failure))
        g_strlcpy(setup->room, bare, sizeof setup->room);
    else
        frame_notice(screen, STYLE_ALERT, failure.message);
    remember(setup);
}

static void change(Screen *screen, Setup *setup, Choice choice, int step)
{
    int *values = setup->values;
    const int longer = MAX(values[CHOICE_ROWS], values[CHOICE_COLS]);
    const int ranges[CHOICE_ROOM][2] = {
        {screen->model->options->local ? OPPONENT_FRIEND : OPPONENT_ANY, OPPONENT_COMPUTER},
        {LEVEL_RANDOM, LEVEL_12},
        {0, G_N_ELEMENTS(GAMES) - 1},
        {BOARD_SIZE_MIN, BOARD_SIZE_MAX},
        {BOARD_SIZE_MIN, BOARD_SIZE_MAX},
        {BOARD_SIZE_MIN, longer},
        {VARIANT_FREESTYLE, VARIANT_UNKNOWN - 1},
        {OPENING_FREE, OPENING_UNKNOWN - 1},
        {0, (int)G_N_ELEMENTS(CLOCKS) - 1 - (screen->model->options->local ? CLOCKS_IN_DAYS : 0)},
        {SIDE_X, SIDE_NONE},
    };

    if (choice >= CHOICE_ROOM) {
        setup_ask_room(screen, setup);
        return;
    }
    const int span = ranges[choice][1] - ranges[choice][0] + 1;
    values[choice] = ranges[choice][0] + (values[choice] - ranges[choice][0] + step + span) % span;
    if (choice == CHOICE_CLOCK)
        g_strlcpy(setup->clock, CLOCKS[values[choice]], sizeof setup->clock);
    if (choice == CHOICE_GAME)
        set_game(values, values[choice]);
    values[CHOICE_K] = MIN(values[CHOICE_K], MAX(values[CHOICE_ROWS], values[CHOICE_COLS]));
    make_valid(values, choice);
    suit_opponent_to_clock(setup, choice);
    if (MAX(values[CHOICE_ROWS], values[CHOICE_COLS]) != longer)
        suit_level_to_board(values);
    remember(setup);
}

bool setup_edit(Screen *screen, Setup *setup)
{
    Chooser chooser = {0};

    while (!screen->ended) {
        draw(screen, setup, &chooser);
        const Input input = terminal_as_command(frame_wait(screen, MILLIS_NEVER));
        if (input.kind == INPUT_ENTER || input.kind == INPUT_ESCAPE || input.character == 'q')
            return input.kind == INPUT_ENTER;
        const bool picked = chooser_take(&chooser, input);
        const bool on_start = chooser.chosen == chooser.count - 1;
        const bool back = input.kind == INPUT_LEFT ||
                          (input.kind == INPUT_CLICK && input.col <= BACK_ARROW_COL + 1);
        if (on_start && picked)
            return true;
        if (!on_start && (picked || input.kind == INPUT_LEFT || input.kind == INPUT_RIGHT))
            change(screen, setup, (Choice)chooser.chosen, back ? -1 : 1);
    }
    return false;
}
