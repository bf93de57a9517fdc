#include "client/views/menu.h"

#include "client/base/locale.h"
#include "client/base/preferences.h"
#include "client/base/progress.h"
#include "client/net/correspondence.h"
#include "client/net/requests.h"
#include "client/views/own_games.h"
#include "common/render/phrase.h"

static const MenuItem ONLINE[MENU_ITEMS_MAX] = {
    {N_("Correspondence games"), MENU_CORRESPONDENCE, .key = 'y'},
    {N_("Play"), MENU_PLAY, OPPONENT_ANY, '1'},
    {N_("Play the computer"), MENU_PLAY, OPPONENT_COMPUTER, '2'},
    {N_("Invite a friend"), MENU_PLAY, OPPONENT_FRIEND, '3'},
    {N_("Join a game by its id"), MENU_JOIN, .key = '4'},
    {N_("Watch a game by its id"), MENU_WATCH, .key = '5'},
    {N_("Browse the lobby"), MENU_BROWSE, .key = '6'},
    {N_("Choose the board, clock and level"), MENU_SET_UP, .key = '7'},
    {N_("Resume your unfinished game"), MENU_RESUME, .key = '8'},
    {N_("Gomoku, renju and caro"), MENU_GOMOKU, .key = '9'},
    {N_("My games"), MENU_MY_GAMES, .key = 'g'},
    {N_("Climb the ladder"), MENU_LADDER, .key = 'c'},
    {N_("Puzzles"), MENU_PUZZLE, .key = 'p'},
    {N_("Analysis board"), MENU_ANALYSIS, .key = 'b'},
    {N_("Open a file, or paste a game"), MENU_OPEN_FILE, .key = 'o'},
    {N_("Account, ratings and who is online"), MENU_ACCOUNTS, .key = 'a'},
    {N_("Tournaments"), MENU_TOURNAMENTS, .key = 't'},
    {N_("Rules and keys"), MENU_GUIDE, .key = '?'},
    {N_("Exit"), MENU_EXIT, .key = '0'},
};

static const MenuItem LOCAL[MENU_ITEMS_MAX] = {
    {N_("Play the computer"), MENU_PLAY, OPPONENT_COMPUTER, '1'},
    {N_("Two players at this keyboard"), MENU_PLAY, OPPONENT_FRIEND, '2'},
    {N_("Choose the board, clock and level"), MENU_SET_UP, .key = '3'},
    {N_("Gomoku, renju and caro"), MENU_GOMOKU, .key = '4'},
    {N_("Climb the ladder"), MENU_LADDER, .key = 'c'},
    {N_("Puzzles"), MENU_PUZZLE, .key = 'p'},
    {N_("Analysis board"), MENU_ANALYSIS, .key = 'b'},
    {N_("Open a file, or paste a game"), MENU_OPEN_FILE, .key = 'o'},
    {N_("Rules and keys"), MENU_GUIDE, .key = '?'},
    {N_("Exit"), MENU_EXIT, .key = '0'},
};

int menu_list(const Session *session, const MenuItem *items[MENU_ITEMS_MAX])
{
    const MenuItem *all = session_model(session)->options->local ? LOCAL : ONLINE;
    int count = 0;

    for (int i = 0; i < MENU_ITEMS_MAX && all[i].label; i++)
        if ((all[i].action != MENU_RESUME || session_can_resume(session)) &&
            (all[i].action != MENU_CORRESPONDENCE || correspondence_games(session)->len > 0))
            items[count++] = &all[i];
    return count;
}

Level menu_usual_level(const Rules *rules)
{
    return MAX(rules->rows, rules->cols) > BOARD_SIZE_MIN ? level_of_number(progress_load().level)
                                                          : LEVEL_RANDOM;
}

bool menu_read_settings(PlayRequest *play, const char *words, Failure *failure)
{
    if (!play_request_read(play, words, failure))
        return false;
    if (!request_has(&play->request, "level"))
        play_request_set_level(play, menu_usual_level(&play->request.rules));
    return true;
}

void menu_play(Session *session, const MenuItem *item, PlayRequest *play)
{
    /* No entry waits for a person only, so the settings can make "Play" do that. */
    if (item->opponent != OPPONENT_ANY || play->request.opponent != OPPONENT_HUMAN)
        play_request_set_opponent(play, item->opponent);
    session_play(session, play);
}

void menu_climb_ladder(Session *session)
{
    g_autofree char *words = g_strdup_printf("gomoku level %d", progress_load().level);
    g_auto(PlayRequest) play = {0};

    play_request_read(&play, words, &(Failure){0});
    session_play(session, &play);
}

char *menu_label(const Session *session, const MenuItem *item)
{
    if (item->action == MENU_CORRESPONDENCE)
        return own_games_label(session);
    if (item->action != MENU_LADDER)
        return g_strdup(tr(item->label));

    const Progress progress = progress_load();
    return g_strdup_printf(tr("%s: gomoku against level %d (%d won, %d lost)"), tr(item->label),
                           progress.level, progress.won[progress.level - 1],
                           progress.lost[progress.level - 1]);
}

bool menu_play_on(Session *session, const Record *record, int ply, Opponent opponent)
{
    g_autoptr(Board) board = record_board(record, ply);
    g_autofree char *words = preferences_load();
    g_auto(PlayRequest) play = {0};

    if (board->outcome != BOARD_OPEN)
        return false;
    play_request_read(&play, words, &(Failure){0});
    /* One who studies a position wants an answer that means something. */
    if (play.request.level == LEVEL_RANDOM)
        play_request_set_level(&play, LEVEL_HARD);
    play_request_set_opponent(&play, opponent);
    play_request_set_seat(&play, SIDE_NONE);
    play_request_set_position(&play, board);
    session_play(session, &play);
    return true;
}

void menu_put_settings(const TextWriter *writer, const Model *model, const PlayRequest *play)
{
    const Request *request = &play->request;
    g_autofree char *setup = g_strconcat(phrase_setup(&request->rules, &request->control).text,
                                         request->opponent == OPPONENT_HUMAN ? " human" : "",
                                         request->room ? " @" : NULL, request->room, NULL);

    write_text(writer, "New games: %s; computer: %s.", setup,
               phrase_level(writer, request->level).text);
    if (*model->self.name) {
        g_string_append_c(writer->out, ' ');
        write_text(writer, "You are logged in as %s.", model->self.name);
    }
}
