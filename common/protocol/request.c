#include "common/protocol/request.h"

#include <stddef.h>
#include <string.h>

#include "common/protocol/messages/game.h"
#include "common/rules/judgement.h"

#define AT(member) offsetof(Request, member)
#define REQUIRED .required = true
#define BOARD_SIZE .min = BOARD_SIZE_MIN, .max = BOARD_SIZE_MAX
#define SETUP "setup", field_list, .offset = AT(setup)
#define POSITION "position", field_object, .offset = AT(position)
#define BY_COMPUTER "by_computer", field_switch, .offset = AT(by_computer)
#define NOTATION "notation", field_word, AT(notation), .words = NOTATION_WORDS
#define NONCE "nonce", field_prose, AT(nonce), .min = NONCE_MIN, .max = NONCE_MAX

#define CLOCK "clock", field_clock, .offset = AT(control)
#define TURN "turn_ms", field_whole, AT(control.turn_ms), .min = TURN_MIN_MS, .max = TURN_MAX_MS
#define RATED "rated", field_switch, .offset = AT(rated)
#define PASSWORD "password", field_string, .offset = AT(password)
#define BOT "bot", field_switch, .offset = AT(bot)
#define GAME_ID "game", field_string, .offset = AT(game)
#define PLY "ply", field_whole, .offset = AT(ply)
#define SEQ "seq", field_whole, .offset = AT(seq)
/* clang-format off */
#define RULES_FIELDS \
    {"rows", field_whole, AT(rules.rows), BOARD_SIZE}, \
    {"cols", field_whole, AT(rules.cols), BOARD_SIZE}, \
    {"k", field_whole, .offset = AT(rules.k)}, \
    {"variant", field_word, AT(rules.variant), .words = VARIANT_WORDS}, \
    {"opening", field_word, AT(rules.opening), .words = OPENING_WORDS}
/* clang-format on */

static const Field PLAY[] = {
    {"room", field_room, .offset = AT(room)},
    {"opponent", field_word, AT(opponent), .words = OPPONENT_WORDS},
    {"level", field_level, .offset = AT(level)},
    {"seat", field_word, AT(seat), .words = SEAT_WORDS},
    RULES_FIELDS,
    {CLOCK},
    {TURN},
    {RATED},
    {"to", field_string, .offset = AT(to)},
    {SETUP},
    {POSITION},
    {NONCE},
    {0},
};
static const Field MOVE[] = {
    {"row", field_whole, AT(row), REQUIRED},
    {"col", field_whole, AT(col), REQUIRED},
    {PLY},
    {SEQ},
    {GAME_ID},
    {NOTATION},
    {BY_COMPUTER},
    {0},
};
static const Field HELLO[] = {
    {"name", field_prose, AT(name), .min = 1, .max = NAME_LENGTH_MAX},
    {"lang", field_word, AT(lang), .words = LANG_WORDS},
    {"format", field_word, AT(format), .words = FORM_WORDS},
    {"visitor", field_prose, AT(visitor), .min = NONCE_MIN, .max = NONCE_MAX},
    {NOTATION},
    {0},
};
static const Field LIST[] = {
    {"status", field_word, AT(status), .words = (const char *const[]){"waiting", NULL}},
    {"after", field_string, .offset = AT(after)},
    {"room", field_room, .offset = AT(room)},
    {0},
};
static const Field SAY[] = {{"text", field_prose, AT(text), REQUIRED, .min = 1, .max = CHAT_MAX},
                            {0}};
static const Field GAME[] = {{"game", field_string, AT(game), REQUIRED}, {0}};
static const Field JOIN[] = {{"game", field_string, AT(game), REQUIRED}, {NONCE}, {0}};
static const Field RECORD[] = {
    {GAME_ID},
    {"as", field_word, AT(as), .words = FILE_WORDS},
    {0},
};
static const Field HISTORY[] = {
    {"after", field_string, .offset = AT(after)},
    {"room", field_room, .offset = AT(room)},
    {"player", field_string, .offset = AT(player)},
    {"tournament", field_string, .offset = AT(tournament)},
    {0},
};
static const Field CHOOSE[] = {{"take", field_word, AT(take), REQUIRED, .words = TAKE_WORDS},
                               {SEQ},
                               {GAME_ID},
                               {BY_COMPUTER},
                               {0}};
static const Field DECLARE[] = {
    {"count", field_whole, AT(count), REQUIRED}, {SEQ}, {GAME_ID}, {BY_COMPUTER}, {0}};
static const Field PASS[] = {{SEQ}, {GAME_ID}, {0}};
static const Field TAKEBACK[] = {{PLY}, {SEQ}, {GAME_ID}, {0}};
static const Field RESIGN[] = {
    {"cause", field_word, AT(cause), .words = CAUSE_WORDS}, {GAME_ID}, {0}};
static const Field REMATCH[] = {{SETUP}, {POSITION}, {0}};
static const Field RESUME[] = {
    {"token", field_string, .offset = AT(token)},
    {GAME_ID},
    {0},
};
static const Field MINE[] = {{"tokens", field_list, .offset = AT(tokens)}, {0}};
static const Field ANY_GAME[] = {{GAME_ID}, {0}};
#define MOVES "moves", field_list, .offset = AT(moves)

static const Field REVIEW[] = {{GAME_ID}, RULES_FIELDS, {POSITION}, {MOVES}, {NOTATION}, {0}};
static const Field ANALYZE[] = {
    RULES_FIELDS,
    {POSITION},
    {MOVES},
    {NOTATION},
    {"lines", field_whole, AT(lines), .min = 1, .max = ANALYSIS_LINES_MAX},
    {"time_ms", field_whole, AT(time_ms), .min = 1, .max = ANALYSIS_MAX_MS},
    {0},
};
static const Field PUZZLE[] = {
    {"number", field_whole, AT(number), .min = 1, .max = PUZZLES_COUNT},
    {"difficulty", field_whole, AT(difficulty), .min = 1, .max = DIFFICULTY_MAX},
    {"skill", field_whole, AT(skill), .min = 1, .max = SKILL_MAX},
    {"daily", field_switch, .offset = AT(daily)},
    {0},
};

static const Field REGISTER[] = {
    {"name", field_string, AT(name), REQUIRED}, {PASSWORD, REQUIRED}, {BOT}, {0}};
static const Field LOGIN[] = {
    {"name", field_string, .offset = AT(name)},
    {PASSWORD},
    {"key", field_string, .offset = AT(key)},
    {BOT},
    {0},
};
static const Field NEW_PASSWORD[] = {
    {PASSWORD, REQUIRED}, {"new", field_string, AT(new_password), REQUIRED}, {0}};
static const Field UNREGISTER[] = {{PASSWORD, REQUIRED}, {0}};
static const Field PROFILE[] = {{"name", field_string, .offset = AT(name)}, {0}};
static const Field ACCOUNT[] = {{"name", field_string, AT(name), REQUIRED}, {0}};
static const Field TOP[] = {RULES_FIELDS, {0}};
#define TOURNAMENT "tournament", field_string, AT(tournament), REQUIRED
#define TOKEN "token", field_string, AT(token), REQUIRED
static const Field ORGANIZE[] = {
    {"system", field_word, AT(system), REQUIRED, .words = SYSTEM_WORDS},
    {"title", field_prose, AT(title), .min = 1, .max = TITLE_MAX},
    RULES_FIELDS,
    {CLOCK},
    {TURN},
    {RATED},
    {"games", field_whole, AT(games), .min = 1, .max = GAMES_A_PAIRING_MAX},
    {"rounds", field_whole, AT(rounds), .min = 1, .max = ROUNDS_MAX},
    {"minutes", field_amount, AT(minutes), .max = ARENA_MINUTES_MAX},
    {"break_ms", field_whole, AT(break_ms), .max = BREAK_MAX_MS},
    {"start_ms", field_whole, AT(start_ms), .max = START_MAX_MS},
    {"setups", field_list, .offset = AT(setups)},
    {"listed", field_switch, .offset = AT(listed)},
    {"accounts_only", field_switch, .offset = AT(accounts_only)},
    {0},
};
static const Field ENTER[] = {{TOURNAMENT}, {NONCE}, {0}};
static const Field DIRECT[] = {{TOURNAMENT}, {TOKEN}, {0}};
static const Field REMOVE[] = {
    {TOURNAMENT}, {TOKEN}, {"name", field_string, AT(name), REQUIRED}, {0}};
static const Field STANDINGS[] = {
    {TOURNAMENT}, {"detail", field_switch, .offset = AT(detail)}, {0}};
static const Field PAGE[] = {{"after", field_string, .offset = AT(after)}, {0}};
static const Field KICK[] = {{"number", field_whole, AT(number), REQUIRED}, {0}};
static const Field TARGET[] = {{"target", field_string, AT(target), REQUIRED}, {0}};
static const Field SANCTION[] = {
    {"target", field_string, AT(target), REQUIRED},
    {"hours", field_amount, AT(hours), .max = 1000000},
    {0},
};
#define ANY_NAME "name", field_prose, AT(name), .min = 1, .max = NAME_LENGTH_MAX
#define AFTER "after", field_string, .offset = AT(after)
static const Field REPORT[] = {
    {"text", field_prose, AT(text), REQUIRED, .min = 1, .max = REPORT_TEXT_MAX},
    {GAME_ID},
    {ANY_NAME},
    {0}};
static const Field ACCOUNTS[] = {{ANY_NAME}, {AFTER}, {0}};
static const Field ERASE_NAME[] = {{ANY_NAME, REQUIRED}, {AFTER}, {0}};
static const Field RENAME[] = {{"account", field_string, AT(target), REQUIRED},
                               {"new", field_string, AT(text), REQUIRED},
                               {0}};
static const Field DISMISS[] = {{"number", field_string, AT(target), REQUIRED}, {0}};
static const Field BACKUP[] = {{"file", field_string, AT(target), REQUIRED}, {0}};

Board *request_setup_board(const cJSON *setup, const Rules *rules, Failure *failure)
{
    g_autoptr(Board) board = board_new(rules);

    if (rules->opening != OPENING_FREE)
        fail_with(failure, ERROR_BAD_REQUEST, "a setup does not go with %s",
                  OPENING_WORDS[rules->opening]);
    else if (!decode_moves(setup, board))
        fail_with(failure, ERROR_BAD_REQUEST, "move %d of the setup is not legal on %dx%d",
                  board->ply + 1, rules->rows, rules->cols);
    else if (board->outcome != BOARD_OPEN)
        fail_with(failure, ERROR_BAD_REQUEST, "a setup must not end the game");
    else
        return g_steal_pointer(&board);
    return NULL;
}

static bool give_position(const cJSON *position, Board *board, Failure *failure)
{
    if (!decode_position(position, board))
        return fail_with(
            failure, ERROR_BAD_REQUEST,
            "a position needs turn, which is x or o, and board: %d rows of %d marks, each x, "
            "o or a dot",
            board->rules.rows, board->rules.cols);
    return board_is_playable(board) ||
           fail_with(
               failure, ERROR_BAD_REQUEST,
               "the game is over in that position: it has a finished line, or no move is left");
}

Board *request_start_board(const Request *request, const Rules *rules, Failure *failure)
{
    if (request->setup && !request->position)
        return request_setup_board(request->setup, rules, failure);

    g_autoptr(Board) board = board_new(rules);
    if (request->position && (request->setup || rules->opening != OPENING_FREE))
        fail_with(failure, ERROR_BAD_REQUEST, "a position does not go with %s",
                  request->setup ? "setup" : OPENING_WORDS[rules->opening]);
    else if (!request->position || give_position(request->position, board, failure))
        return g_steal_pointer(&board);
    return NULL;
}

static const char *why_illegal(const Board *board, Cell move)
{
    if (board->outcome != BOARD_OPEN)
        return N_("move %d comes after the end of the game");
    if (move == CELL_PASS)
        return N_("move %d is a pass, which these rules do not allow there");
    if (move == CELL_NONE)
        return N_("move %d is no cell of the board");
    return board->marks[move] != SIDE_NONE ? N_("move %d is on a cell that is taken")
                                           : N_("move %d is on a cell that renju forbids");
}

Board *request_moves_board(const Request *request, Failure *failure)
{
    g_autoptr(Board) board = board_new_free(&request->rules);

    if (request->position && !give_position(request->position, board, failure))
        return NULL;
    if (!request->moves || decode_moves(request->moves, board))
        return g_steal_pointer(&board);
    const Cell move = decode_move(cJSON_GetArrayItem(request->moves, board->ply), &board->rules);
    fail_with(failure, ERROR_BAD_REQUEST, why_illegal(board, move), board->ply + 1);
    return NULL;
}

static bool check_rules(const Rules *rules, Failure *failure)
{
    const int only_k = rules_variant(rules)->k;

    if (rules_valid(rules))
        return true;
    if (only_k && rules->k != only_k)
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "%s is played with k = %d, on a board large enough for that",
                         VARIANT_WORDS[rules->variant], only_k);
    if (rules_opening(rules)->centred && !rules_suit_opening(rules))
        return fail_with(
            failure, ERROR_BAD_REQUEST,
            "%s needs five in a row, on a square board whose size is odd and %d or more",
            OPENING_WORDS[rules->opening], CENTRED_SIZE_MIN);
    if (rules_opening(rules)->renju && rules->variant != VARIANT_RENJU)
        return fail_with(failure, ERROR_BAD_REQUEST, "%s needs the variant renju",
                         OPENING_WORDS[rules->opening]);
    if (rules->k < rules_opening(rules)->k_min)
        return fail_with(failure, ERROR_BAD_REQUEST, "%s needs k of %d or more",
                         OPENING_WORDS[rules->opening], rules_opening(rules)->k_min);
    return fail_with(failure, ERROR_BAD_REQUEST, "k must be from %d to the longer side, %d",
                     BOARD_SIZE_MIN, MAX(rules->rows, rules->cols));
}

static bool complete_rules(Request *request, Failure *failure)
{
    Rules *rules = &request->rules;

    if (!request_has(request, "k"))
        rules->k = rules_default_k(rules->rows, rules->cols);
    return check_rules(rules, failure);
}

static bool complete_opponent(Request *request, Failure *failure)
{
    if (!request_has(request, "opponent"))
        request->opponent = request->to                ? OPPONENT_FRIEND
                            : request->rated           ? OPPONENT_HUMAN
                            : request->control.turn_ms ? OPPONENT_FRIEND
                                                       : OPPONENT_ANY;
    if (request->to && request->opponent != OPPONENT_FRIEND)
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "only a game with a friend can be sent to an account");
    return !request->rated ||
           (!request_has_start(request) &&
            (request->opponent == OPPONENT_HUMAN || request->opponent == OPPONENT_FRIEND)) ||
           fail_with(failure, ERROR_BAD_REQUEST,
                     "a rated game is against a human or a friend, from an empty board");
}

static bool check_turn(const Request *request, Failure *failure)
{
    if (request->control.base_ms > 0)
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "a game has either a clock or days for each move, not both");
    return request->opponent == OPPONENT_HUMAN || request->opponent == OPPONENT_FRIEND ||
           fail_with(failure, ERROR_BAD_REQUEST,
                     "a game with days for each move is against a friend or a human");
}

static bool complete_play(Request *request, Failure *failure)
{
    if (!complete_rules(request, failure) || !complete_opponent(request, failure) ||
        (request->control.turn_ms && !check_turn(request, failure)))
        return false;
    if (!request_has_start(request))
        return true;
    if (request->opponent != OPPONENT_FRIEND && request->opponent != OPPONENT_COMPUTER)
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "a setup is for a game with a friend or the computer");
    g_autoptr(Board) board = request_start_board(request, &request->rules, failure);
    return board != NULL;
}

static bool check_setups(const Request *request, Failure *failure)
{
    if (request->rated)
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "a rated game is between two people, from an empty board");
    if (request->games % 2 != 0 || request->games > GAMES_A_PAIRING_MAX)
        return fail_with(
            failure, ERROR_BAD_REQUEST,
            "each setup is played with both colours, so games must be even, and at most %d",
            GAMES_A_PAIRING_MAX);
    for (const cJSON *setup = request->setups->child; setup; setup = setup->next) {
        g_autoptr(Board) board = request_setup_board(setup, &request->rules, failure);
        if (!board)
            return false;
    }
    return true;
}

static bool complete_organize(Request *request, Failure *failure)
{
    enum { USUAL_BREAK_MS = 5000, USUAL_MINUTES = 30 };
    const int setups = cJSON_GetArraySize(request->setups);

    if ((request->rounds && request->system != SYSTEM_SWISS) ||
        (request->minutes > 0 && request->system != SYSTEM_ARENA))
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "rounds is for a Swiss, and minutes for an arena");
    if (request->control.turn_ms)
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "a tournament cannot have days for each move; give it a clock");
    if (!request_has(request, "games"))
        request->games = 2 * MAX(setups, 1);
    if (!request_has(request, "break_ms"))
        request->break_ms = USUAL_BREAK_MS;
    if (!request_has(request, "minutes") && request->system == SYSTEM_ARENA)
        request->minutes = USUAL_MINUTES;
    request->accounts_only |= request->rated;
    return complete_rules(request, failure) && (setups == 0 || check_setups(request, failure));
}

static bool complete_review(Request *request, Failure *failure)
{
    if (request->game && (request->moves || request->position))
        return fail_with(failure, ERROR_BAD_REQUEST, "review takes a game or moves, not both");
    if (request->position && !request->moves)
        return fail_with(failure, ERROR_BAD_REQUEST, "%s is missing", "moves");
    return complete_rules(request, failure);
}

static bool complete_analyze(Request *request, Failure *failure)
{
    enum { USUAL_MS = 1000 };

    request->lines = MAX(request->lines, 1);
    if (!request_has(request, "time_ms"))
        request->time_ms = USUAL_MS;
    return complete_rules(request, failure);
}

static bool complete_puzzle(Request *request, Failure *failure)
{
    return (request->number > 0) + (request->difficulty > 0) + request->daily <= 1 ||
           fail_with(failure, ERROR_BAD_REQUEST,
                     "puzzle takes only one of number, difficulty and daily");
}

static bool complete_resume(Request *request, Failure *failure)
{
    return request->token || request->game ||
           fail_with(failure, ERROR_BAD_REQUEST, "%s is missing", "token");
}

static bool complete_login(Request *request, Failure *failure)
{
    return (request->key ? !request->password : request->name && request->password) ||
           fail_with(failure, ERROR_BAD_REQUEST,
                     "login takes a name and a password, or else a key");
}

const RequestSpec REQUESTS[] = {
    {"play", "play [WORDS]", N_("start a game"), typed_play, PLAY, .complete = complete_play},
    {"move", "ROW COL", N_("make a move, such as 2 3 or h8"), typed_cell, .fields = MOVE},
    {"choose", "choose x|o|more|propose", N_("answer a choice in the opening"), typed_choice,
     .fields = CHOOSE},
    {"declare", "declare COUNT", N_("say how many fifth stones are to be proposed"),
     typed_arguments, .fields = DECLARE},
    {"pass", "pass", N_("give the turn away, after a Taraguchi or Soosyrv opening"), typed_nothing,
     .fields = PASS},
    {"state", "board", N_("show the game again"), typed_nothing, .typed_as = {"board"}},
    {"hint", "hint", N_("ask for a good move, against the computer"), .syntax = typed_nothing},
    {"resign", "resign", N_("give up the game"), typed_nothing, .fields = RESIGN},
    {"draw", "draw", N_("offer a draw, or accept one"), .syntax = typed_nothing},
    {"rematch", "rematch", N_("offer a rematch, or accept one"), typed_nothing, .fields = REMATCH},
    {"takeback", "takeback", N_("ask to take your move back, or allow it"), typed_nothing, TAKEBACK,
     .typed_as = {"undo"}},
    {"decline", "decline [GAME]", N_("turn down an offer, or a challenge"), typed_code,
     .fields = ANY_GAME},
    {"say", "say TEXT", N_("talk to the others in the game"), typed_text, .fields = SAY},
    {"missed", "missed", N_("show your game's last lines of chat again"), .syntax = typed_nothing},
    {"mute", "mute", N_("get no more chat or challenges"), .syntax = typed_nothing},
    {"unmute", "unmute", N_("get chat and challenges again"), .syntax = typed_nothing},
    {"list", "list [AFTER] [@ROOM]", N_("list the games"), typed_list, .fields = LIST},
    {"history", "history [@ROOM|of NAME|in TOURNAMENT]", N_("list the finished games"),
     typed_history, .fields = HISTORY},
    {"peek", "peek GAME", N_("show a game's rules and players"), typed_code, .fields = GAME},
    {"join", "join GAME", N_("take the empty seat in a game"), typed_code, .fields = JOIN},
    {"watch", "watch GAME", N_("watch a game"), typed_code, .fields = GAME},
    {"record", "record [GAME] [sgf|psq]", N_("show the moves of a game"), typed_record,
     .fields = RECORD},
    {"review", "review [GAME|WORDS from MOVES]", N_("have the computer judge a finished game"),
     typed_review, REVIEW, .complete = complete_review},
    {"analyze", "analyze [WORDS] [from MOVES]",
     N_("show the best moves, as in analyze gomoku from h8 i9"), typed_analyze, ANALYZE,
     .typed_as = {"analyse"}, .complete = complete_analyze},
    {"puzzle", "puzzle [NUMBER|daily|difficulty 1-5]", N_("find a forced win"), typed_puzzle,
     PUZZLE, .typed_as = {"puzzles"}, .complete = complete_puzzle},
    {"solution", "solution", N_("give up the puzzle, and see how it is won"),
     .syntax = typed_nothing},
    {"report", "report [@NAME] REASON", N_("report this game, or a name, to the operator"),
     typed_report, .fields = REPORT},
    {"mine", "mine", N_("list your running games, the most urgent first"), .syntax = typed_nothing,
     .fields = MINE},
    {"resume", "resume TOKEN|GAME", N_("take your seat back"), typed_resume, RESUME,
     .complete = complete_resume},
    {"leave", "leave", N_("leave the game; a live one is resigned"), .syntax = typed_nothing},
    {"register", "register NAME PASSWORD", N_("make an account, and log in"), typed_login,
     .fields = REGISTER},
    {"login", "login NAME PASSWORD", N_("log in; login KEY works too"), typed_login, LOGIN,
     .complete = complete_login},
    {"logout", "logout", N_("be a guest again"), .syntax = typed_nothing},
    {"password", "password OLD NEW", N_("change your password"), typed_passwords,
     .fields = NEW_PASSWORD},
    {"unregister", "unregister PASSWORD", N_("delete your account"), typed_text,
     .fields = UNREGISTER},
    {"profile", "profile [NAME]", N_("show an account's ratings"), typed_code, .fields = PROFILE},
    {"top", "top [WORDS]", N_("list the best players, as in top gomoku"), typed_play, TOP,
     .complete = complete_rules},
    {"who", "who", N_("list who is online"), .syntax = typed_nothing},
    {"organize", "organize SYSTEM [WORDS]", N_("open a tournament: round-robin, swiss or arena"),
     typed_organize, ORGANIZE, .typed_as = {"organise"}, .complete = complete_organize},
    {"tournaments", "tournaments", N_("list the tournaments"), .syntax = typed_nothing},
    {"enter", "enter TOURNAMENT", N_("take part in a tournament"), typed_code, .fields = ENTER},
    {"withdraw", "withdraw", N_("get no further games in your tournament"),
     .syntax = typed_nothing},
    {"standings", "standings TOURNAMENT", N_("show how a tournament stands"), typed_code,
     .fields = STANDINGS},
    {"follow", "follow TOURNAMENT", N_("the same, and again after each round"), typed_code,
     .fields = STANDINGS},
    {"begin", "begin TOURNAMENT TOKEN", N_("start the tournament that you have opened"),
     typed_arguments, .fields = DIRECT},
    {"cancel", "cancel TOURNAMENT TOKEN", N_("call your tournament off"), typed_arguments,
     .fields = DIRECT},
    {"remove", "remove TOURNAMENT TOKEN NAME", N_("take an entrant out of your tournament"),
     typed_arguments, .fields = REMOVE},
    {"hello", "name|lang|format|notation VALUE",
     N_("set your name, language, json or text, letters or numbers"), typed_setting, HELLO,
     .typed_as = {"name", "lang", "format", "notation"}},
    {"ping", "ping", N_("check the connection"), .syntax = typed_nothing},
    {"help", "help", N_("show this list"), typed_anything, .typed_as = {"?"}},
    {"quit", "quit", N_("leave, and close the connection"), typed_nothing, .typed_as = {"exit"}},
    /* Like the log, these are in English only. */
    {"status", "status", "uptime, counts and the store's size", typed_nothing, NULL,
     .role = ROLE_OPERATOR},
    {"addresses", "addresses", "the untrusted addresses that cost the most", typed_nothing, NULL,
     .role = ROLE_OPERATOR},
    {"connections", "connections", "each with its number, address, name and game", typed_code, PAGE,
     .role = ROLE_OPERATOR},
    {"games", "games", "the live games, invitations too", typed_code, PAGE, .role = ROLE_OPERATOR},
    {"all-tournaments", "all-tournaments", "the open and running tournaments, unlisted ones too",
     typed_nothing, .role = ROLE_OPERATOR},
    {"kick", "kick NUMBER", "close a connection", typed_arguments, KICK, .role = ROLE_OPERATOR},
    {"ban", "ban TARGET [HOURS]", "drop an address, a prefix or an account, and keep it out",
     typed_arguments, SANCTION, .role = ROLE_OPERATOR},
    {"unban", "unban TARGET", "lift a ban", typed_arguments, TARGET, .role = ROLE_OPERATOR},
    {"silence", "silence TARGET [HOURS]", "refuse the chat of an address, a prefix or an account",
     typed_arguments, SANCTION, .role = ROLE_OPERATOR},
    {"unsilence", "unsilence TARGET", "lift a silence", typed_arguments, TARGET,
     .role = ROLE_OPERATOR},
    {"bans", "bans", "the bans and silences in force", typed_code, PAGE, .role = ROLE_OPERATOR},
    {"announce", "announce TEXT", "tell everyone", typed_text, SAY, .role = ROLE_OPERATOR},
    {"abort", "abort ID", "end a game, or a tournament, without a result", typed_code, GAME,
     .role = ROLE_OPERATOR},
    {"reset-password", "reset-password NAME",
     "give an account a new random password, and end its keys", typed_code, ACCOUNT,
     .role = ROLE_OPERATOR},
    {"delete-account", "delete-account NAME", "delete an account; its games stay, without its name",
     typed_code, ACCOUNT, .role = ROLE_OPERATOR},
    {"accounts", "accounts [TEXT]",
     "the accounts, oldest first; or those whose name contains the text", typed_code, ACCOUNTS,
     .role = ROLE_OPERATOR},
    {"rename-account", "rename-account OLD NEW", "give an account another name, also in its games",
     typed_renaming, RENAME, .role = ROLE_OPERATOR},
    {"erase-name", "erase-name NAME", "replace a guest's name in all games and standings",
     typed_text, ERASE_NAME, .role = ROLE_OPERATOR},
    {"delete-game", "delete-game ID", "delete a finished game", typed_code, GAME,
     .role = ROLE_OPERATOR},
    {"reports", "reports", "the players' reports, with the chat that they saw", typed_code, PAGE,
     .role = ROLE_OPERATOR},
    {"dismiss", "dismiss NUMBER|all", "delete a report, or all of them", typed_code, DISMISS,
     .role = ROLE_OPERATOR},
    {"backup", "backup FILE", "write a consistent copy of the store", typed_text, BACKUP,
     .role = ROLE_OPERATOR},
    {0},
};

static bool is_typed_as(const RequestSpec *spec, const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(spec->typed_as); i++)
        if (g_strcmp0(spec->typed_as[i], word) == 0)
            return true;
    return false;
}

const RequestSpec *request_find(const char *word, bool typed)
{
    for (const RequestSpec *spec = REQUESTS; spec->type; spec++)
        if (strcmp(spec->type, word) == 0 || (typed && is_typed_as(spec, word)))
            return spec;
    return NULL;
}

bool request_read(const RequestSpec *spec, const cJSON *object, Request *request, Failure *failure)
{
    *request = (Request){.fields = spec->fields,
                         .seat = SIDE_NONE,
                         .cause = FORFEIT_NONE,
                         .rules = {.rows = BOARD_SIZE_MIN, .cols = BOARD_SIZE_MIN}};
    return fields_read(object, spec->fields, request, &request->given, failure) &&
           (!spec->complete || spec->complete(request, failure));
}

bool request_has(const Request *request, const char *field)
{
    for (int i = 0; request->fields && request->fields[i].name; i++)
        if (strcmp(request->fields[i].name, field) == 0)
            return (request->given >> i & 1) != 0;
    g_assert_not_reached();
}
