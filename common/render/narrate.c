#include "common/render/narrate.h"

#include <string.h>

#include "common/base/text.h"
#include "common/render/drawing.h"
#include "common/render/own_games.h"
#include "common/render/people.h"
#include "common/render/phrase.h"
#include "common/render/review.h"
#include "common/render/standings.h"
#include "common/render/steps.h"

enum { MOVES_A_LINE = 4, LISTED_NAME_WIDTH = 18 };

static void put_title(const TextWriter *writer, const Summary *game)
{
    write_line(writer, game->rated ? N_("Rated game %s: %s.") : N_("Game %s: %s."), game->id,
               phrase_rules(writer, &game->rules).text);
}

static void put_sides(const TextWriter *writer, const Summary *game)
{
    if (writer->you == SIDE_NONE) {
        write_line(writer, "%s is %s, and %s is %s.", writer->marks[SIDE_X],
                   phrase_player(writer, &game->players[SIDE_X]).text, writer->marks[SIDE_O],
                   phrase_player(writer, &game->players[SIDE_O]).text);
        return;
    }
    const Side other = side_other(writer->you);
    write_line(writer, "You are %s. Your opponent, %s, is %s.", writer->marks[writer->you],
               writer->marks[other], phrase_player(writer, &game->players[other]).text);
}

static void put_last_move(const TextWriter *writer, const State *state)
{
    const Side mover = state->marks[state->last];
    const CellName cell = phrase_cell(writer, &state->game.rules, state->last);

    if (state->due.kind != STEP_FREE || state->event == EVENT_START || state->event == EVENT_CHOOSE)
        write_line(writer, "The last stone is %s at %s.", writer->marks[mover], cell.text);
    else if (mover == writer->you)
        write_line(writer, "You played %s.", cell.text);
    else
        write_line(writer, "%s played %s.", writer->marks[mover], cell.text);
}

static void put_result(const TextWriter *writer, const Summary *game, const Result *result)
{
    if (game->status != STATUS_OVER)
        return;
    phrase_result(writer, game, result);
    write_end_line(writer);
}

static void put_outcome(const TextWriter *writer, const State *state)
{
    if (state->puzzle.number == 0) {
        put_result(writer, &state->game, &state->result);
    } else if (state->turn == writer->you || state->game.status == STATUS_OVER) {
        phrase_puzzle(writer, state);
        write_end_line(writer);
    }
}

static void put_offer(const TextWriter *writer, const Offer *offer)
{
    phrase_offer(writer, offer);
    write_end_line(writer);
}

static void put_position(const TextWriter *writer, const State *state)
{
    if (state->last != CELL_NONE)
        put_last_move(writer, state);
    else if (phrase_pass(writer, state))
        write_end_line(writer);
    drawing_state(writer, state);
    if (state->forbidden_count > 0 && state->due.kind == STEP_PROPOSE)
        write_line(writer, "%s marks the cells that are the same as a proposed one, by symmetry.",
                   MARK_FORBIDDEN);
    else if (state->forbidden_count > 0)
        write_line(writer, "%s marks the cells that renju forbids to %s.", MARK_FORBIDDEN,
                   writer->marks[SIDE_X]);
    if (state->timed)
        write_line(writer, "Time left: %s %s, %s %s.", writer->marks[SIDE_X],
                   phrase_time(state->clock_ms[SIDE_X]).text, writer->marks[SIDE_O],
                   phrase_time(state->clock_ms[SIDE_O]).text);
    if (state->game.control.turn_ms > 0 && state->turn != SIDE_NONE)
        write_line(writer, "Time left for this move: %s.",
                   phrase_long_time(writer, state->deadline_ms).text);
    put_outcome(writer, state);
    if (state->due.kind != STEP_FREE) {
        steps_describe(writer, state);
        write_end_line(writer);
    }
}

static void put_everything(const TextWriter *writer, const State *state)
{
    if (state->puzzle.number > 0) {
        write_line(writer, "%s: %s.", phrase_puzzle_title(writer, &state->puzzle).text,
                   phrase_rules(writer, &state->game.rules).text);
        put_position(writer, state);
        return;
    }
    put_title(writer, &state->game);
    if (!state->game.unsettled)
        put_sides(writer, &state->game);
    else
        write_line(writer,
                   "%s plays against %s. Who plays which side is settled after a few stones.",
                   phrase_player(writer, &state->game.players[SIDE_X]).text,
                   phrase_player(writer, &state->game.players[SIDE_O]).text);
    put_position(writer, state);
    if (state->game.status == STATUS_PLAYING && phrase_absence(writer, state))
        write_end_line(writer);
    if (state->offer.kind != OFFER_NONE)
        put_offer(writer, &state->offer);
}

void narrate_state(const TextWriter *writer, const State *state)
{
    switch (state->event) {
    case EVENT_START:
    case EVENT_RESUME:
    case EVENT_LOOK:
        write_end_line(writer);
        put_everything(writer, state);
        break;
    case EVENT_MOVE:
        write_end_line(writer);
        put_position(writer, state);
        break;
    case EVENT_CHOOSE:
        write_end_line(writer);
        if (state_has_just_settled(state))
            write_line(writer, "The sides are settled.");
        if (state->due.proposed.count == 0 && state->due.count == 0)
            put_sides(writer, &state->game);
        put_position(writer, state);
        break;
    case EVENT_TAKEBACK:
        write_end_line(writer);
        write_line(writer, "The move is taken back.");
        put_position(writer, state);
        break;
    case EVENT_END:
        put_outcome(writer, state);
        break;
    case EVENT_OFFER:
        put_offer(writer, &state->offer);
        break;
    case EVENT_PLAYER:
        if (!phrase_absence(writer, state))
            write_text(writer, "Both players are here.");
        write_end_line(writer);
        break;
    }
}

static void put_invitation(const TextWriter *writer, const char *game,
                           const InviteAddress *invite_address)
{
    char address[ADDRESS_TEXT_SIZE];
    /* A shell would take the brackets of an IPv6 address for a pattern. */
    const char *quote = strchr(invite_address->address.host, ':') ? "'" : "";

    write_line(writer, "Your friend joins with either of these lines:");
    g_string_append_printf(writer->out, "  inarow %s%s%s%s --join %s\n",
                           invite_address->tls ? "--tls " : "", quote,
                           address_format(&invite_address->address, address), quote, game);
    g_string_append_printf(writer->out, "  (echo join %s; cat) | %s %s %u\n", game,
                           invite_address->tls ? "ncat --ssl" : "nc", invite_address->address.host,
                           invite_address->address.port);
}

void narrate_waiting(const TextWriter *writer, const Waiting *waiting)
{
    const int seconds = (int)MIN((waiting->fill_ms - 1) / 1000 + 1, G_MAXINT);

    if (*waiting->to)
        write_line(writer, "Game %s is waiting for %s to accept.", waiting->game, waiting->to);
    else if (waiting->invitation)
        write_line(writer, "Game %s is waiting for your friend.", waiting->game);
    else if (*waiting->room)
        write_line(writer, "Game %s is waiting for an opponent in the room @%s.", waiting->game,
                   waiting->room);
    else
        write_line(writer, "Game %s is waiting for an opponent.", waiting->game);
    if (waiting->fill_ms != MILLIS_NEVER)
        write_line(
            writer,
            i18n_plural(writer->lang, "If no one comes within %d second, the computer sits down.",
                        "If no one comes within %d seconds, the computer sits down.", seconds),
            seconds);
    if (waiting->turn_ms > 0)
        write_line(writer, "You need not stay: the game waits for %s, and your seat is kept.",
                   phrase_long_time(writer, waiting->deadline_ms).text);
    if (*waiting->to)
        return;
    if (waiting->invitation && waiting->has_invite_address)
        put_invitation(writer, waiting->game, &waiting->invite_address);
    if (*waiting->url)
        write_line(writer,
                   waiting->has_invite_address
                       ? N_("Or in a browser: %s")
                       : N_("Your friend opens this link in a browser, or gives it to inarow: %s"),
                   waiting->url);
    if (*waiting->watch_url)
        write_line(writer, "For those who only watch: %s", waiting->watch_url);
    else if (*waiting->watch)
        write_line(writer, "For those who only watch, the id is %s.", waiting->watch);
}

char *narrate_move(const TextWriter *writer, const Record *record, int ply)
{
    const bool timed = record->has_times && ply >= record->setup;

    return g_strdup_printf("%3d %s %-5s %s", ply + 1, writer->marks[record_stone_at(record, ply)],
                           phrase_cell(writer, &record->game.rules, record->moves[ply]).text,
                           timed ? phrase_spent(record->times_ms[ply]).text : "");
}

/* A file is given as it is, to be copied. */
static void put_file(const TextWriter *writer, const char *file)
{
    for (; *file; file++)
        if (*file != '\r')
            g_string_append_c(writer->out, *file);
}

static void put_opening(const TextWriter *writer, const Record *record)
{
    g_autoptr(GString) cells = g_string_new(NULL);

    if (record->opener != SIDE_NONE)
        write_line(writer, "%s began the opening.",
                   phrase_player(writer, &record->game.players[record->opener]).text);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (record->game.players[side].helped)
            write_line(writer, "The computer played the opening for %s.",
                       phrase_player(writer, &record->game.players[side]).text);
    for (int i = 0; i < record->proposed.count; i++)
        g_string_append_printf(
            cells, "%s%s", i > 0 ? ", " : "",
            phrase_cell(writer, &record->game.rules, record->proposed.cells[i]).text);
    if (cells->len > 0)
        write_line(writer, "The proposed fifth stones were %s.", cells->str);
}

void narrate_record(const TextWriter *writer, const Record *record)
{
    const Summary *game = &record->game;
    TextWriter onlooker = *writer;
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);

    if (record->file) {
        put_file(writer, record->file);
        return;
    }
    onlooker.you = SIDE_NONE;
    put_title(&onlooker, game);
    put_sides(&onlooker, game);
    put_opening(&onlooker, record);
    for (int ply = 0; ply < game->ply || ply % MOVES_A_LINE != 0; ply++)
        g_ptr_array_add(cells, ply < game->ply ? narrate_move(writer, record, ply) : g_strdup(""));
    text_append_table(writer->out, cells, MOVES_A_LINE);
    drawing_numbered(writer, record, game->ply);
    put_result(&onlooker, game, &record->result);
}

char *narrate_ending(const Ending *ending)
{
    const Result *result = &ending->result;
    g_autoptr(GDateTime) ended =
        ending->ended == MILLIS_NEVER ? NULL : g_date_time_new_from_unix_utc(ending->ended / 1000);
    g_autofree char *day = ended ? g_date_time_format(ended, "%F ") : g_strdup("");

    return g_strconcat(day,
                       result->winner == SIDE_X                                            ? "1-0"
                       : result->winner == SIDE_O                                          ? "0-1"
                       : result->reason == REASON_ABANDONED                                ? "0-0"
                       : result->reason == REASON_ABORTED || result->reason == REASON_NONE ? "-"
                                                                                           : "1/2",
                       NULL);
}

static void add_game_cells(const TextWriter *writer, const TextTable *table, const Summary *game,
                           const Ending *ending)
{
    static const char *const statuses[] = {N_("waiting"), N_("playing"), N_("over")};
    g_autofree char *ended = ending ? narrate_ending(ending) : NULL;

    write_cell(table, "%s", game->id);
    write_cell(table, "%s", ended ? ended : i18n(writer->lang, statuses[game->status]));
    write_cell(table, "%s", phrase_terms(&game->rules, &game->control, game->rated).text);
    write_cell(table, "%d", game->ply);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Player player = game->players[side];
        g_autofree char *name = text_shorten(player.name, LISTED_NAME_WIDTH);

        text_copy_safe(player.name, sizeof player.name, name);
        write_cell(table, "%s", phrase_player(writer, &player).text);
    }
}

void narrate_games(const TextWriter *writer, const GameList *list, bool numbered)
{
    static const char *const headings[] = {N_("Game"), N_("Status"), N_("Rules"), N_("Moves")};

    if (list->count == 0) {
        write_line(writer, "There are no games here now.");
        return;
    }
    const TextTable table = write_table_of((int)G_N_ELEMENTS(headings) + 2 + numbered);
    if (numbered)
        write_cell(&table, "%s", "");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        write_cell(&table, "%s", i18n(writer->lang, headings[i]));
    write_cell(&table, "%s", writer->marks[SIDE_X]);
    write_cell(&table, "%s", writer->marks[SIDE_O]);
    for (int i = 0; i < list->count; i++) {
        if (numbered)
            write_cell(&table, "%2d", i + 1);
        add_game_cells(writer, &table, &list->rows[i], list->endings ? &list->endings[i] : NULL);
    }
    write_table_end(writer, &table);
}

static void put_lobby(const TextWriter *writer, const GameList *list)
{
    narrate_games(writer, list, false);
    if (list->count > 0 && list->endings)
        write_line(writer, "Type record GAME for its moves, or record GAME sgf for a file.");
    else if (list->count > 0)
        write_line(writer, "Type join GAME to take an empty seat, or watch GAME.");
    else if (!list->room && !list->owner && !list->endings && !list->seats)
        write_line(writer, "A room has a list of its own: list @NAME.");
    if (list->next)
        write_line(writer, "For more, type: %s %s%s%s", list->endings ? "history" : "list",
                   list->next, list->room ? " @" : "",
                   list->room    ? list->room
                   : list->owner ? list->owner
                                 : "");
}

static void put_games(const TextWriter *writer, const GameList *list)
{
    if (!list->seats || list->count == 0) {
        put_lobby(writer, list);
        return;
    }
    own_games_narrate(writer, list);
    write_line(writer, "Type resume GAME to go to one.");
}

void narrate_play_words(const TextWriter *writer, const char *opponents)
{
    g_autofree char *variants = g_strjoinv(", ", (char **)VARIANT_WORDS);
    g_autofree char *openings = g_strjoinv(", ", (char **)OPENING_WORDS + 1);
    const char *const rows[][2] = {
        {N_("opponent"), opponents},
        {N_("level"), N_("level 1 to level 12; or random, easy, medium, strong, hard")},
        {N_("board"), N_("4x4, 7x6x4 (rows x columns x in a row), gomoku")},
        {N_("variant"), variants},
        {N_("opening"), openings},
        {N_("start"), N_("last of all: from h8 i9 j7, or position x h8 i9 o j7 next o")},
        {N_("clock"), N_("3+2 (minutes + seconds a move)")},
        {N_("correspondence"), N_("3d (days for each move, at most 14)")},
        {N_("seat"), N_("first, second")},
        {N_("room"), N_("@name")},
        {N_("logged in"), N_("rated; to NAME, for a challenge")},
    };
    const TextTable table = write_table_of(3);

    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        write_cell(&table, "%s", "");
        write_cell(&table, "%s", i18n(writer->lang, rows[i][0]));
        write_cell(&table, "%s", i18n(writer->lang, rows[i][1]));
    }
    write_table_end(writer, &table);
}

static void put_requests(const TextWriter *writer, const Help *help)
{
    const TextTable table = write_table_of(2);

    for (int i = 0; i < help->count; i++) {
        write_cell(&table, "%s", help->rows[i].usage);
        write_cell(&table, "%s", help->rows[i].summary);
    }
    write_table_end(writer, &table);
    write_end_line(writer);
    write_line(writer, "Words for play, in any order, such as: play hard gomoku second 3+2");
    narrate_play_words(writer, N_("any, human, friend, computer"));
    write_end_line(writer);
    narrate_tournament_words(writer);
}

static void put_report(const TextWriter *writer, const Report *report)
{
    const TextTable table = write_table_of(report->columns);

    for (int i = 0; i < report->count; i++)
        write_cell(&table, "%s", report->cells[i]);
    write_table_end(writer, &table);
}

static void put_tournament(const TextWriter *writer, const TournamentView *view)
{
    write_end_line(writer);
    narrate_tournament(writer, view);
    if (*view->url)
        write_line(writer, "Or in a browser: %s", view->url);
    if (*view->token && *view->you) {
        write_line(writer, "If cut off, come back with: resume %s", view->token);
    } else if (*view->token) {
        write_line(writer, "Players take part with: enter %s", view->id);
        write_line(writer, "Keep this line, which begins the tournament: begin %s %s", view->id,
                   view->token);
    }
}

static void put_people(const TextWriter *writer, const Message *message)
{
    switch (message->type) {
    case MESSAGE_ACCOUNT:
        narrate_login(writer, &message->account);
        break;
    case MESSAGE_PROFILE:
        narrate_profile(writer, &message->profile);
        write_line(writer, "For the games, type: history of %s", message->profile.person.name);
        break;
    case MESSAGE_TOP:
        narrate_top(writer, &message->top);
        break;
    case MESSAGE_WHO:
        narrate_who(writer, &message->who);
        break;
    case MESSAGE_CHALLENGE:
        narrate_challenge(writer, &message->challenge);
        write_line(writer, "Type join %s, or decline %s.", message->challenge.game.id,
                   message->challenge.game.id);
        break;
    case MESSAGE_YOUR_TURN:
        write_line(writer, "It is your turn in game %s. Type resume %s to go there.",
                   message->your_turn.game, message->your_turn.game);
        break;
    default:
        narrate_challenge_over(writer, &message->challenge_over);
        break;
    }
}

static void put_sentence(const TextWriter *writer, const Message *message)
{
    if (message->type == MESSAGE_CHAT) {
        phrase_chat(writer, &message->chat);
        write_end_line(writer);
    } else if (message->type == MESSAGE_HINT) {
        write_line(writer, "Hint: %s.",
                   phrase_spot(writer, message->hint.spot, message->hint.rows).text);
    } else if (message->type == MESSAGE_ERROR) {
        write_line(writer, "Sorry: %s.", message->text);
    } else if (message->type == MESSAGE_NOTICE && message->notice != NOTICE_PAUSED) {
        write_line(writer, "From the server: %s", message->text);
    } else {
        write_line(writer, "%s", message->text);
    }
}

void narrate_message(const TextWriter *writer, const Message *message)
{
    switch (message->type) {
    case MESSAGE_WAITING:
        narrate_waiting(writer, &message->waiting);
        break;
    case MESSAGE_STATE:
        narrate_state(writer, &message->state);
        break;
    case MESSAGE_HELP:
        put_requests(writer, &message->help);
        break;
    case MESSAGE_RECORD:
        narrate_record(writer, &message->record);
        break;
    case MESSAGE_GAMES:
        put_games(writer, &message->games);
        break;
    case MESSAGE_CHAT:
    case MESSAGE_HINT:
    case MESSAGE_ERROR:
    case MESSAGE_NOTICE:
    case MESSAGE_OK:
    case MESSAGE_PONG:
    case MESSAGE_BYE:
        put_sentence(writer, message);
        break;
    case MESSAGE_ACCOUNT:
    case MESSAGE_PROFILE:
    case MESSAGE_TOP:
    case MESSAGE_WHO:
    case MESSAGE_YOUR_TURN:
    case MESSAGE_CHALLENGE:
    case MESSAGE_CHALLENGE_OVER:
        put_people(writer, message);
        break;
    case MESSAGE_TOURNAMENT:
        put_tournament(writer, &message->tournament);
        break;
    case MESSAGE_TOURNAMENTS:
        narrate_tournaments(writer, &message->tournaments);
        break;
    case MESSAGE_REVIEW:
        narrate_review(writer, &message->review);
        break;
    case MESSAGE_ANALYSIS:
        narrate_analysis(writer, &message->analysis);
        break;
    case MESSAGE_REPORT:
        put_report(writer, &message->report);
        break;
    case MESSAGE_WELCOME:
    case MESSAGE_UNKNOWN:
        break;
    }
}
