#include "client/views/walk.h"

#include "common/render/phrase.h"

static void follow(Walk *walk, NodeId node)
{
    const NodeId leaf = move_tree_leaf(walk->tree, node);
    Record *line = &walk->line;

    *line = walk->game;
    line->game.ply = move_tree_path(walk->tree, leaf, walk->nodes);
    walk->on_main_line = leaf == move_tree_leaf(walk->tree, NODE_ROOT);
    for (int ply = 0; ply < line->game.ply; ply++)
        line->moves[ply] = move_tree_at(walk->tree, walk->nodes[ply + 1])->move;
    if (walk->on_main_line && line->game.ply == walk->game.game.ply)
        return;
    g_autoptr(Board) end = record_board(line, line->game.ply);
    line->has_times = false;
    line->result = result_of_board(end);
    line->game.status = end->outcome == BOARD_OPEN ? STATUS_PLAYING : STATUS_OVER;
}

void walk_init(Walk *walk, const Record *game, MoveTree *tree, int ply)
{
    *walk = (Walk){*game, tree, *game, true, .ply = ply};
    if (tree)
        follow(walk, NODE_ROOT);
}

void walk_go(Walk *walk, NodeId node)
{
    follow(walk, node);
    walk->ply = move_tree_at(walk->tree, node)->ply;
}

/* The first of the alternatives for the move that leads to this ply, or NODE_NONE if it is alone.
 */
static NodeId first_alternative(const Walk *walk, int ply)
{
    if (!walk->tree || ply < 1 || ply > walk->line.game.ply)
        return NODE_NONE;
    const NodeId first = move_tree_at(walk->tree, walk->nodes[ply - 1])->first_child;
    return move_tree_at(walk->tree, first)->next_sibling == NODE_NONE ? NODE_NONE : first;
}

static int find_fork(const Walk *walk)
{
    return walk->ply + (first_alternative(walk, walk->ply) == NODE_NONE);
}

bool walk_vary(Walk *walk)
{
    const int fork = find_fork(walk);
    const NodeId first = first_alternative(walk, fork);

    if (first == NODE_NONE)
        return false;
    const NodeId next = move_tree_at(walk->tree, walk->nodes[fork])->next_sibling;
    walk->ply = fork;
    follow(walk, next == NODE_NONE ? first : next);
    return true;
}

bool walk_describe(const Walk *walk, const TextWriter *writer)
{
    const char *comment =
        walk->tree ? move_tree_at(walk->tree, walk->nodes[walk->ply])->comment : NULL;
    const int fork = find_fork(walk);
    g_autoptr(GString) moves = g_string_new(NULL);

    for (NodeId node = first_alternative(walk, fork); node != NODE_NONE;
         node = move_tree_at(walk->tree, node)->next_sibling)
        g_string_append_printf(
            moves, node == walk->nodes[fork] ? "%s[%s]" : "%s%s", moves->len > 0 ? ", " : "",
            phrase_cell(writer, &walk->game.game.rules, move_tree_at(walk->tree, node)->move).text);
    if (moves->len > 0)
        write_text(writer, "Variations for move %d (v for the next): %s.", fork, moves->str);
    if (comment) {
        g_autofree char *flat = g_strdelimit(g_strdup(comment), "\n", ' ');

        g_string_append(writer->out, moves->len > 0 ? " " : "");
        write_text(writer, "Comment: %s", flat);
    }
    return comment || moves->len > 0;
}
