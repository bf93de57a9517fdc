#include "client/views/study.h"

#include "client/base/game_file.h"

enum { LINES = 3, STEPS_MAX = 1000 };

Study *study_new(const Record *record, const MoveTree *tree, NodeId node)
{
    Study *study = g_new0(Study, 1);

    walk_init(&study->walk, record,
              tree ? move_tree_copy(tree) : move_tree_of_line(record->moves, record->game.ply), 0);
    walk_go(&study->walk, node);
    study->analysed = NODE_NONE;
    return study;
}

static Study *study_of_board(const Board *board)
{
    const Player nobody = {.seated = true, .computer = LEVEL_NONE, .replaced_at = -1, .name = "?"};
    Record record = {{STATUS_PLAYING, board->rules, .players = {nobody, nobody}, .id = "analysis"},
                     {REASON_NONE, SIDE_NONE, .forfeit = FORFEIT_NONE},
                     MILLIS_NEVER,
                     MILLIS_NEVER,
                     .opener = SIDE_NONE};

    record_set_board(&record, board);
    return study_new(&record, NULL, NODE_ROOT);
}

Study *study_new_empty(const Rules *rules)
{
    g_autoptr(Board) board = board_new_free(rules);

    return study_of_board(board);
}

static void stop_thinking(Study *study)
{
    g_clear_pointer(&study->analysis, analysis_free);
    study->analysed = NODE_NONE;
}

void study_free(Study *study)
{
    while (study)
        study = study_undo_set_up(study);
}

Study *study_undo_set_up(Study *study)
{
    Study *earlier = study->earlier;

    stop_thinking(study);
    g_clear_pointer(&study->engine, hard_free);
    g_array_unref(study->walk.tree);
    g_free(study);
    return earlier;
}

static NodeId shown_node(const Study *study)
{
    return study->walk.nodes[study->walk.ply];
}

Board *study_board(const Study *study)
{
    return record_board(&study->walk.line, study->walk.ply);
}

bool study_play(Study *study, Cell cell)
{
    g_autoptr(Board) board = study_board(study);

    if (!board_can_play(board, cell))
        return false;
    walk_go(&study->walk, move_tree_add(study->walk.tree, shown_node(study), cell));
    return true;
}

void study_add_line(Study *study, const Variation *line)
{
    const int ply = study->walk.ply;

    for (int i = 0; i < line->length && study_play(study, line->moves[i]); i++)
        continue;
    study->walk.ply = ply;
}

Study *study_set_up(Study *study, Cell cell, Side mark)
{
    g_autoptr(Board) shown = study_board(study);
    Rules rules = shown->rules;

    rules.opening = OPENING_FREE;
    g_autoptr(Board) board = board_new(&rules);
    for (Cell other = 0; other < rules_cell_count(&rules); other++)
        if ((other == cell ? mark : shown->marks[other]) != SIDE_NONE)
            board_give_stone(board, other, other == cell ? mark : shown->marks[other]);
    board_give_turn(board, stone_after(board_next_stone(shown), cell == CELL_NONE));
    if (!board_is_playable(board))
        return NULL;

    Study *next = study_of_board(board);
    stop_thinking(study);
    next->engine = g_steal_pointer(&study->engine);
    next->earlier = study;
    next->is_unsaved = true;
    return next;
}

bool study_think(Study *study)
{
    if (study->analysed != shown_node(study)) {
        g_autoptr(Board) board = study_board(study);

        stop_thinking(study);
        study->analysed = shown_node(study);
        study->analysis = board->outcome == BOARD_OPEN ? analysis_new(board, LINES) : NULL;
    }
    if (!study->analysis || study->analysis->best.final || study->analysis->steps >= STEPS_MAX)
        return false;
    study->engine = study->engine ? study->engine : hard_new();
    analysis_step(study->analysis, study->engine);
    return true;
}

const BestLines *study_best(const Study *study)
{
    return study->analysed == shown_node(study) && study->analysis &&
                   study->analysis->best.count > 0
               ? &study->analysis->best
               : NULL;
}

void study_comment(Study *study, const char *text)
{
    g_clear_pointer(&move_tree_at(study->walk.tree, shown_node(study))->comment, g_free);
    move_tree_comment(study->walk.tree, shown_node(study), text);
    study->is_unsaved = true;
}

static char *save_one(Study *study)
{
    g_autofree Walk *main_line = g_memdup2(&study->walk, sizeof study->walk);
    bool saved = false;

    walk_go(main_line, NODE_ROOT);
    char *sentence = game_file_save(&main_line->line, study->walk.tree, &saved);
    study->is_unsaved &= !saved;
    return sentence;
}

bool study_has_tree(const Study *study)
{
    return study->walk.tree->len > 1 || move_tree_at(study->walk.tree, NODE_ROOT)->comment;
}

/* Stones that were set up begin a new tree, and the moves before them are work too. */
char *study_save(Study *latest)
{
    GString *sentences = g_string_new(NULL);

    for (Study *study = latest; study; study = study->earlier) {
        if (study != latest && (!study->is_unsaved || !study_has_tree(study))) {
            study->is_unsaved = false;
            continue;
        }
        g_autofree char *sentence = save_one(study);
        g_string_append_printf(sentences, study == latest ? "%s" : " %s", sentence);
    }
    return g_string_free(sentences, FALSE);
}

bool study_is_unsaved(const Study *study)
{
    return study && (study->is_unsaved || study_is_unsaved(study->earlier));
}
