#include "common/computer/analysis.h"
#include "common/computer/decide.h"
#include "common/computer/proof.h"
#include "common/computer/puzzles.h"
#include "common/computer/review.h"
#include "common/computer/simple.h"
#include "common/computer/tactic.h"
#include "common/protocol/notation.h"
#include "common/rules/symmetry.h"
#include "tests/unit/boards.h"
#include "tests/unit/puzzle_checker.h"
#include "tests/unit/talk.h"

static Engine *advising_engine;

static Cell advise(const Board *board, int moves)
{
    return proof_any_win(advising_engine, board, (Goal){WIN_BY_THREES, moves}, &(Effort){0}).move;
}

START_TEST(a_second_solver_proves_each_puzzle)
{
    g_autoptr(Engine) engine = hard_new();

    advising_engine = engine;
    for (int number = _i; number <= PUZZLES_COUNT; number += DIFFICULTY_MAX) {
        const Puzzle *puzzle = puzzle_at(number);
        const Variation solution = puzzle_solution(puzzle);
        g_autoptr(Board) board = puzzle_board(puzzle);
        const Side solver = board_next_stone(board);

        ck_assert_msg(checker_wins(board, solution.moves[0], puzzle->goal.moves, advise),
                      "puzzle %d", number);
        ck_assert_msg(checker_count_wins_by_fours(board, puzzle->goal.moves) ==
                          (puzzle->goal.kind == WIN_BY_FOURS),
                      "puzzle %d", number);
        for (int ply = 0; ply < solution.length; ply++)
            board_play(board, solution.moves[ply]);
        ck_assert(board_winner(board) == solver && solution.length == 2 * puzzle->goal.moves - 1);
    }
}
END_TEST

START_TEST(the_second_solver_refuses_a_wrong_or_slow_solution)
{
    g_autoptr(Engine) engine = hard_new();

    advising_engine = engine;
    for (int number = 1; number <= 20; number++) {
        const Puzzle *puzzle = puzzle_at(number);
        const Variation solution = puzzle_solution(puzzle);
        g_autoptr(Board) board = puzzle_board(puzzle);

        ck_assert(!checker_wins(board, solution.moves[0], puzzle->goal.moves - 1, advise));
        ck_assert(!checker_wins(board, solution.moves[2], puzzle->goal.moves, advise));
    }
}
END_TEST

START_TEST(no_two_puzzles_are_alike_and_some_end_on_a_forbidden_cell)
{
    g_autoptr(GPtrArray) boards = g_ptr_array_new_with_free_func((GDestroyNotify)board_free);
    int twins = 0;
    int traps = 0;

    for (int number = 1; number <= PUZZLES_COUNT; number++) {
        const Variation solution = puzzle_solution(puzzle_at(number));
        Board *board = puzzle_board(puzzle_at(number));

        for (guint i = 0; i < boards->len; i++) {
            const Board *other = boards->pdata[i];

            twins += other->stones == board->stones &&
                     symmetry_same_stones(&board->rules, board->marks, &other->rules, other->marks);
        }
        traps += tactic_of(board, &(AnalysisLine){solution, .plies = solution.length}) ==
                 TACTIC_FORBIDDEN;
        g_ptr_array_add(boards, board);
    }
    ck_assert_int_eq(twins, 0);
    ck_assert_int_ge(traps, 50);
}
END_TEST

START_TEST(weak_levels_stay_near_the_stones_and_overlook_diagonals_more)
{
    g_autoptr(Board) straight = board_after(VARIANT_FREESTYLE, "h8 a1 i8 a15 j8");
    g_autoptr(Board) diagonal = board_after(VARIANT_FREESTYLE, "h8 a1 i9 a15 j10");
    int blocks[2] = {0};
    Rng rng = {1};

    for (int i = 0; i < 400; i++) {
        const Board *board = i % 2 ? diagonal : straight;
        const Spot spot =
            rules_spot(&board->rules,
                       decide_at_level(NULL, board, level_of_number(2), &(Effort){0}, &rng).value);
        int nearest = GOMOKU_SIZE;

        for (int ply = 0; ply < board->ply; ply++) {
            const Spot stone = rules_spot(&board->rules, board->moves[ply]);

            nearest = MIN(nearest, MAX(ABS(stone.row - spot.row), ABS(stone.col - spot.col)));
        }
        ck_assert_int_le(nearest, 2);
        blocks[i % 2] +=
            (spot.col == 7 || spot.col == 11) && spot.row == (i % 2 ? 16 - spot.col : 8);
    }
    ck_assert(blocks[0] > blocks[1] + 30 && blocks[1] > 20);
}
END_TEST

START_TEST(a_review_names_what_was_overlooked)
{
    static const struct {
        const char *moves;
        Tactic tactic;
        int line_length;
    } games[] = {
        {"h8 h9 i8 i9 j8 a1", TACTIC_OPEN_THREE, 4},
        {"h8 g8 i8 g9 j8 h9 k8 a1", TACTIC_LINE, 2},
    };
    g_autoptr(Board) board = board_after(VARIANT_FREESTYLE, games[_i].moves);
    g_autoptr(Engine) engine = hard_new();
    g_autoptr(Review) review = review_new(board);

    review_step(review, engine);
    const Judgement *last = &review->moves[board->ply - 1];
    ck_assert_int_eq(last->verdict, VERDICT_LOSING);
    ck_assert_int_eq(last->overlooked, games[_i].tactic);
    ck_assert(last->line.length == games[_i].line_length &&
              last->line.moves[0] == board_last(board));
}
END_TEST

START_TEST(an_analysis_ranks_quick_wins_first_and_never_names_a_forbidden_cell)
{
    g_autoptr(Engine) engine = hard_new();
    g_autoptr(Board) won = board_after(VARIANT_FREESTYLE, "h8 a1 i8 a3 j8 a15");
    g_autoptr(Board) renju = board_after(VARIANT_RENJU, "h8 a1 i8 a3 j9 a15 j10 o1");
    g_autoptr(Analysis) wins = analysis_new(won, 3);
    g_autoptr(Analysis) fouls = analysis_new(renju, ANALYSIS_LINES_MAX);

    for (int step = 0; step < 3; step++) {
        analysis_step(wins, engine);
        analysis_step(fouls, engine);
    }
    ck_assert(wins->best.lines[0].plies == 3 && wins->best.lines[1].plies == 3 &&
              wins->best.lines[0].winner == SIDE_X);
    ck_assert(wins->best.lines[0].variation.length == 3 && wins->best.lines[2].plies != 3);
    ck_assert_int_eq(fouls->best.count, ANALYSIS_LINES_MAX);
    for (int i = 0; i < fouls->best.count; i++)
        ck_assert(board_can_play(renju, fouls->best.lines[i].variation.moves[0]));
}
END_TEST

/* Each line that it calls decided ends, when played out, after just so many stones. */
START_TEST(a_misere_win_counts_the_stone_that_loses)
{
    g_autoptr(Engine) engine = hard_new();
    Rng rng = {1};
    int decided = 0;

    for (int game = 0; game < 40; game++) {
        g_autoptr(Board) board = board_new(&(Rules){5, 5, 4, .variant = VARIANT_MISERE});

        while (board->outcome == BOARD_OPEN && board->ply < 22)
            board_play(board, simple_easy_move(board, &rng));
        if (board->outcome != BOARD_OPEN)
            continue;
        g_autoptr(Analysis) analysis = analysis_new(board, 3);
        analysis_step(analysis, engine);
        for (const AnalysisLine *line = analysis->best.lines;
             line < analysis->best.lines + analysis->best.count; line++) {
            g_autoptr(Board) played = board_copy(board);

            board_play(played, line->variation.moves[0]);
            while (played->outcome == BOARD_OPEN)
                board_play(played, hard_think(engine, played, &(Effort){0}, &rng).move);
            ck_assert_int_eq(line->winner, board_winner(played));
            ck_assert(line->winner == SIDE_NONE || line->plies == played->ply - board->ply);
            decided += line->winner != SIDE_NONE;
        }
    }
    ck_assert_int_gt(decided, 10);
}
END_TEST

START_TEST(a_puzzle_is_neither_listed_nor_stored_and_holds_no_one)
{
    RigClient *solver = member_from(1, "ada");
    RigClient *other = arrive();

    ask(solver, "'number':7,'difficulty':2", "puzzle 7");
    g_autofree char *token = g_strdup(last_field("token"));
    ask(other, "'games':[]", "list");
    ask(solver, "not_allowed", "draw");
    ask(solver, "not_allowed", "analyze gomoku");
    ask(solver, "'skill':9", "{'type':'puzzle','number':1,'skill':9}");
    ask(solver, "'skill':7", "puzzle difficulty 4");
    expect(send_line(solver, "solution"), "'type':'analysis'");
    expect(solver, "'skill':5");
    ask(solver, "'status':'playing'", "rematch");
    ask(solver, "'type':'waiting'", "play friend");
    ask(other, "'games':[]", "history");
    ask(other, "bad_token", "resume %s", token);
    ask(other, "from 1 to 1000", "puzzle 1001");
    ask(other, "analyze gomoku from", "analyze");
}
END_TEST

START_TEST(no_one_analyses_their_own_running_game_on_another_connection)
{
    RigClient *ada = member_from(1, "ada");
    RigClient *second = arrive_from(1);
    RigClient *rival = arrive_from(2);

    skip(send_line(second, "login ada secret-words"));
    skip(send_line(ada, "play human gomoku first"));
    skip(send_line(rival, "play human gomoku"));
    skip(send_line(ada, "c3"));
    ask(second, "one of your running games", "analyze gomoku from m13");
    ask(second, "one of your running games", "review gomoku from c3");
    ask(second, "'type':'analysis'", "analyze h8");
    ask(second, "move 2 is on a cell that is taken", "analyze h8 h8");
    ask(second, "'reason':'line'", "analyze a1 b1 a2 b2 a3");
    ask(arrive_from(9), "'type':'analysis'", "analyze h10 j12");
    ask(second, "finished line", "analyze position x a1 a2 a3");
}
END_TEST

void add_learning_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, talk_set_up, talk_tear_down);
    tcase_add_loop_test(tests, a_second_solver_proves_each_puzzle, 1, DIFFICULTY_MAX + 1);
    tcase_add_loop_test(tests, a_review_names_what_was_overlooked, 0, 2);
    tcase_add_test(tests, the_second_solver_refuses_a_wrong_or_slow_solution);
    tcase_add_test(tests, no_two_puzzles_are_alike_and_some_end_on_a_forbidden_cell);
    tcase_add_test(tests, weak_levels_stay_near_the_stones_and_overlook_diagonals_more);
    tcase_add_test(tests, an_analysis_ranks_quick_wins_first_and_never_names_a_forbidden_cell);
    tcase_add_test(tests, a_puzzle_is_neither_listed_nor_stored_and_holds_no_one);
    tcase_add_test(tests, no_one_analyses_their_own_running_game_on_another_connection);
    tcase_add_test(tests, a_misere_win_counts_the_stone_that_loses);
}
