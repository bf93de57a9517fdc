#include "common/narrate.h"

#include <math.h>
#include <string.h>

#include "common/drawing.h"
#include "common/phrase.h"
#include "common/text.h"

enum { MOVES_A_LINE = 10, LISTED_NAME_WIDTH = 18 };

static void put_introduction(const Page *page, const Summary *game)
{
    page_line(page, "Game %s: %s.", game->id, phrase_rules(page, &game->rules).text);
    if (page->you == SIDE_NONE) {
        page_line(page, "%s is %s, and %s is %s.", page->marks[SIDE_X],
                  phrase_player(page, &game->players[SIDE_X]).text, page->marks[SIDE_O],
                  phrase_player(page, &game->players[SIDE_O]).text);
        return;
    }
    const Side other = side_other(page->you);
    page_line(page, "You are %s. Your opponent, %s, is %s.", page->marks[page->you],
              page->marks[other], phrase_player(page, &game->players[other]).text);
}

static void put_last_move(const Page *page, const State *state)
{
    const Side mover = side_at_ply(state->game.ply + 1);
    const int row = rules_row(&state->game.rules, state->last);
    const int col = rules_col(&state->game.rules, state->last);

    if (mover == page->you)
        page_line(page, "You played %d %d.", row, col);
    else
        page_line(page, "%s played %d %d.", page->marks[mover], row, col);
}

static void put_result(const Page *page, const Summary *game, const Result *result)
{
    if (game->status != STATUS_OVER)
        return;
    phrase_result(page, game, result);
    page_end_line(page);
}

static void put_offer(const Page *page, const Offer *offer)
{
    phrase_offer(page, offer);
    page_end_line(page);
}

static void put_position(const Page *page, const State *state)
{
    if (state->last != CELL_NONE)
        put_last_move(page, state);
    drawing_board(page, &state->game.rules, state->marks, state->last);
    if (state->timed)
        page_line(page, "Time left: %s %s, %s %s.", page->marks[SIDE_X],
                  phrase_time(state->clock_ms[SIDE_X]).text, page->marks[SIDE_O],
                  phrase_time(state->clock_ms[SIDE_O]).text);
    put_result(page, &state->game, &state->result);
}

static void put_everything(const Page *page, const State *state)
{
    put_introduction(page, &state->game);
    put_position(page, state);
    if (state->game.status == STATUS_PLAYING && phrase_absence(page, state))
        page_end_line(page);
    if (state->offer.kind != OFFER_NONE)
        put_offer(page, &state->offer);
}

void narrate_state(const Page *page, const State *state)
{
    switch (state->event) {
    case EVENT_START:
    case EVENT_RESUME:
    case EVENT_LOOK:
        page_end_line(page);
        put_everything(page, state);
        break;
    case EVENT_MOVE:
        page_end_line(page);
        put_position(page, state);
        break;
    case EVENT_END:
        put_result(page, &state->game, &state->result);
        break;
    case EVENT_OFFER:
        put_offer(page, &state->offer);
        break;
    case EVENT_PLAYER:
        if (!phrase_absence(page, state))
            page_put(page, "Both players are here.");
        page_end_line(page);
        break;
    }
}

static void put_invitation(const Page *page, const char *game, const Venue *venue)
{
    char address[ADDRESS_TEXT_SIZE];
    /* A shell would take the brackets of an IPv6 address for a pattern. */
    const char *quote = strchr(venue->address.host, ':') ? "'" : "";

    page_line(page, "Your friend joins with either of these lines:");
    g_string_append_printf(page->out, "  inarow %s%s%s%s --join %s\n", venue->tls ? "--tls " : "",
                           quote, address_format(&venue->address, address), quote, game);
    g_string_append_printf(page->out, "  (echo join %s; cat) | %s %s %u\n", game,
                           venue->tls ? "ncat --ssl" : "nc", venue->address.host,
                           venue->address.port);
}

void narrate_waiting(const Page *page, const Waiting *waiting)
{
    if (waiting->invitation)
        page_line(page, "Game %s is waiting for your friend.", waiting->game);
    else if (*waiting->room)
        page_line(page, "Game %s is waiting for an opponent in the room @%s.", waiting->game,
                  waiting->room);
    else
        page_line(page, "Game %s is waiting for an opponent.", waiting->game);
    if (waiting->fill_ms != MILLIS_NEVER)
        page_line(page, "If no one comes within %.0f s, the computer sits down.",
                  ceil((double)waiting->fill_ms / 1000));
    if (waiting->invitation && waiting->has_venue)
        put_invitation(page, waiting->game, &waiting->venue);
}

static void put_record(const Page *page, const Record *record)
{
    const Summary *game = &record->game;
    Page onlooker = *page;
    g_autoptr(Board) board = board_new(&game->rules);

    onlooker.you = SIDE_NONE;
    put_introduction(&onlooker, game);
    for (int ply = 0; ply < game->ply; ply++) {
        const Cell cell = record->moves[ply];
        board_play(board, cell);
        g_string_append_printf(page->out, "%s%d,%d  ", page->marks[side_at_ply(ply)],
                               rules_row(&game->rules, cell), rules_col(&game->rules, cell));
        if (ply % MOVES_A_LINE == MOVES_A_LINE - 1 || ply == game->ply - 1)
            page_end_line(page);
    }
    drawing_board(page, &game->rules, board->marks, board_last(board));
    put_result(&onlooker, game, &record->result);
}

static void add_cell(GPtrArray *cells, const char *text)
{
    g_ptr_array_add(cells, g_strdup(text));
}

static void add_game_cells(const Page *page, GPtrArray *cells, const Summary *game)
{
    static const char *const statuses[] = {N_("waiting"), N_("playing"), N_("over")};

    add_cell(cells, game->id);
    add_cell(cells, i18n(page->lang, statuses[game->status]));
    add_cell(cells, phrase_setup(&game->rules, &game->control).text);
    g_ptr_array_add(cells, g_strdup_printf("%d", game->ply));
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Player player = game->players[side];
        g_autofree char *name = text_shorten(player.name, LISTED_NAME_WIDTH);

        text_copy_safe(player.name, sizeof player.name, name);
        add_cell(cells, phrase_player(page, &player).text);
    }
}

void narrate_games(const Page *page, const GameList *list, bool numbered)
{
    static const char *const headings[] = {N_("Game"), N_("Status"), N_("Rules"), N_("Moves")};
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);

    if (list->count == 0) {
        page_line(page, "There are no games here now.");
        return;
    }
    if (numbered)
        add_cell(cells, "");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        add_cell(cells, i18n(page->lang, headings[i]));
    add_cell(cells, page->marks[SIDE_X]);
    add_cell(cells, page->marks[SIDE_O]);

    const int columns = (int)cells->len;
    for (int i = 0; i < list->count; i++) {
        if (numbered)
            g_ptr_array_add(cells, g_strdup_printf("%2d", i + 1));
        add_game_cells(page, cells, &list->rows[i]);
    }
    page_table(page, cells, columns);
}

static void put_lobby(const Page *page, const GameList *list)
{
    narrate_games(page, list, false);
    if (list->count > 0)
        page_line(page, "Type join GAME to take an empty seat, or watch GAME.");
    else if (!list->room)
        page_line(page, "A room has a list of its own: list @NAME.");
    if (list->next)
        page_line(page, "For more, type: list %s%s%s", list->next, list->room ? " @" : "",
                  list->room ? list->room : "");
}

void narrate_play_words(const Page *page, const char *opponents)
{
    const char *const rows[][2] = {
        {N_("opponent"), opponents},
        {N_("level"), N_("random, easy, hard")},
        {N_("board"), N_("4x4, 7x6x4 (rows x columns x in a row), gomoku")},
        {N_("variant"), N_("freestyle, exact, misere")},
        {N_("clock"), N_("3+2 (minutes + seconds a move)")},
        {N_("seat"), N_("first, second")},
        {N_("room"), N_("@name")},
    };
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);

    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        add_cell(cells, "");
        add_cell(cells, i18n(page->lang, rows[i][0]));
        add_cell(cells, i18n(page->lang, rows[i][1]));
    }
    page_table(page, cells, 3);
}

static void put_help(const Page *page, const Help *help)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);

    for (int i = 0; i < help->count; i++) {
        add_cell(cells, help->rows[i].usage);
        add_cell(cells, help->rows[i].summary);
    }
    page_table(page, cells, 2);
    page_end_line(page);
    page_line(page, "Words for play, in any order, such as: play hard gomoku second 3+2");
    narrate_play_words(page, N_("any, human, friend, computer"));
}

void narrate_message(const Page *page, const Message *message)
{
    switch (message->type) {
    case MESSAGE_WAITING:
        narrate_waiting(page, &message->waiting);
        break;
    case MESSAGE_STATE:
        narrate_state(page, &message->state);
        break;
    case MESSAGE_HELP:
        put_help(page, &message->help);
        break;
    case MESSAGE_RECORD:
        put_record(page, &message->record);
        break;
    case MESSAGE_GAMES:
        put_lobby(page, &message->games);
        break;
    case MESSAGE_CHAT:
        phrase_chat(page, &message->chat);
        page_end_line(page);
        break;
    case MESSAGE_HINT:
        page_line(page, "Hint: %d %d.", message->hint.row, message->hint.col);
        break;
    case MESSAGE_ERROR:
        page_line(page, "Sorry: %s.", message->text);
        break;
    case MESSAGE_OK:
    case MESSAGE_PONG:
    case MESSAGE_NOTICE:
    case MESSAGE_BYE:
        g_string_append(page->out, message->text);
        page_end_line(page);
        break;
    case MESSAGE_WELCOME:
    case MESSAGE_UNKNOWN:
        break;
    }
}
