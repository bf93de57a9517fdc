#include "common/rules/move_tree.h"

#include "common/base/text.h"

static void clear_node(gpointer node)
{
    g_free(((TreeNode *)node)->comment);
}

MoveTree *move_tree_new(void)
{
    MoveTree *tree = g_array_new(FALSE, FALSE, sizeof(TreeNode));

    g_array_set_clear_func(tree, clear_node);
    return g_array_append_vals(tree,
                               &(TreeNode){NODE_NONE, NODE_NONE, NODE_NONE, .move = CELL_NONE}, 1);
}

MoveTree *move_tree_of_line(const Cell *moves, int count)
{
    MoveTree *tree = move_tree_new();

    for (NodeId node = NODE_ROOT; node < count; node++)
        move_tree_add(tree, node, moves[node]);
    return tree;
}

MoveTree *move_tree_copy(const MoveTree *tree)
{
    MoveTree *copy = g_array_set_size(move_tree_new(), 0);

    g_array_append_vals(copy, tree->data, tree->len);
    for (NodeId node = NODE_ROOT; node < (NodeId)copy->len; node++)
        move_tree_at(copy, node)->comment = g_strdup(move_tree_at(tree, node)->comment);
    return copy;
}

NodeId move_tree_add(MoveTree *tree, NodeId parent, Cell move)
{
    TreeNode *above = move_tree_at(tree, parent);
    const TreeNode fresh = {parent, NODE_NONE, NODE_NONE, move, .ply = (int16_t)(above->ply + 1)};
    NodeId *link = &above->first_child;

    for (; *link != NODE_NONE; link = &move_tree_at(tree, *link)->next_sibling)
        if (move_tree_at(tree, *link)->move == move)
            return *link;
    *link = (NodeId)tree->len;
    return (NodeId)g_array_append_val(tree, fresh)->len - 1;
}

void move_tree_comment(MoveTree *tree, NodeId node, const char *text)
{
    char **comment = &move_tree_at(tree, node)->comment;
    g_autofree char *before = g_steal_pointer(comment);
    g_autofree char *spaced = g_strstrip(g_strdelimit(g_strdup(text), "\t\r", ' '));
    g_auto(GStrv) lines = g_strsplit(spaced, "\n", -1);
    GString *whole = g_string_new(before);

    for (char **line = lines; *line; line++) {
        g_autofree char *safe = text_safe(*line, G_MAXINT);
        g_string_append_printf(whole, "%s%s", whole->len > 0 ? "\n" : "", safe);
    }
    *comment = g_string_free(whole, whole->len == 0);
}

NodeId move_tree_leaf(const MoveTree *tree, NodeId node)
{
    while (move_tree_at(tree, node)->first_child != NODE_NONE)
        node = move_tree_at(tree, node)->first_child;
    return node;
}

int move_tree_path(const MoveTree *tree, NodeId node, NodeId path[PLIES_MAX + 1])
{
    for (NodeId at = node; at != NODE_NONE; at = move_tree_at(tree, at)->parent)
        path[move_tree_at(tree, at)->ply] = at;
    return move_tree_at(tree, node)->ply;
}

NodeId move_tree_next(const MoveTree *tree, NodeId node)
{
    const TreeNode *at = move_tree_at(tree, node);

    if (at->first_child != NODE_NONE)
        return at->first_child;
    while (at->next_sibling == NODE_NONE && at->parent != NODE_NONE)
        at = move_tree_at(tree, at->parent);
    return at->next_sibling;
}
