#include "common/formats/json_record.h"

#include "common/base/error.h"
#include "common/base/json_writer.h"
#include "common/protocol/message.h"

/* A line from the root to a leaf. */
typedef struct {
    NodeId nodes[PLIES_MAX + 1];
    int length;
    int fork; /* the ply up to which it is the main line */
    int own;  /* and up to which it is some earlier line */
} TreeLine;

/* Moves on to the next leaf. False after the last. */
static bool next_line(const MoveTree *tree, const TreeLine *main_line, TreeLine *line)
{
    const NodeId branch = move_tree_next(tree, line->nodes[line->length]);

    if (branch == NODE_NONE)
        return false;
    line->own = move_tree_at(tree, branch)->ply - 1;
    line->length = move_tree_path(tree, move_tree_leaf(tree, branch), line->nodes);
    line->fork = 0;
    while (line->fork < main_line->length &&
           line->nodes[line->fork + 1] == main_line->nodes[line->fork + 1])
        line->fork++;
    return true;
}

/* Those after ply `after`, as members of an object. */
static void put_comments(GString *out, const MoveTree *tree, const TreeLine *line, int after)
{
    char digits[TEXT_INTEGER_SIZE];

    for (int ply = after + 1; ply <= line->length; ply++)
        if (move_tree_at(tree, line->nodes[ply])->comment)
            json_write_text(out, text_from_integer(digits, ply),
                            move_tree_at(tree, line->nodes[ply])->comment);
}

static void put_tree(GString *out, const Rules *rules, const MoveTree *tree)
{
    g_autoptr(GString) side_comments = g_string_new("[");
    TreeLine main_line = {0};
    bool has_side_comments = false;

    main_line.length = move_tree_path(tree, move_tree_leaf(tree, NODE_ROOT), main_line.nodes);
    json_write_value(out, "comments", "{");
    put_comments(out, tree, &main_line, -1);
    json_close_object(out);
    json_write_value(out, "variations", "[");
    for (TreeLine line = main_line; next_line(tree, &main_line, &line);) {
        json_write_value(out, NULL, "{");
        json_write_integer(out, "ply", line.fork);
        json_write_value(out, "moves", "[");
        for (int ply = line.fork + 1; ply <= line.length; ply++)
            encode_cell(out, NULL, rules, move_tree_at(tree, line.nodes[ply])->move);
        json_write_literal(out, "]}");
        json_write_value(side_comments, NULL, "{");
        put_comments(side_comments, tree, &line, line.own);
        has_side_comments |= side_comments->str[side_comments->len - 1] != '{';
        json_close_object(side_comments);
    }
    json_close_array(out);
    if (has_side_comments)
        json_write_value(out, "variation_comments", g_string_append_c(side_comments, ']')->str);
}

void json_record_write(GString *out, const Record *record, const MoveTree *tree)
{
    json_write_literal(out, "{\"type\":\"record\"");
    record_encode(out, record);
    if (tree)
        put_tree(out, &record->game.rules, tree);
    json_write_literal(out, "}\n");
}

size_t json_record_whole_length(const char *bytes, size_t length)
{
    size_t whole = 0;
    bool quoted = false;

    for (size_t at = 0, depth = 0; at < length; at++) {
        if (quoted && bytes[at] == '\\')
            at++;
        else if (bytes[at] == '"')
            quoted = !quoted;
        else if (!quoted && bytes[at] == '{')
            depth++;
        else if (!quoted && bytes[at] == '}' && depth > 0 && --depth == 0)
            whole = at + 1;
    }
    return whole;
}

/* To the line that ends at this node. */
static bool add_comments(MoveTree *tree, NodeId leaf, const cJSON *comments)
{
    NodeId nodes[PLIES_MAX + 1];
    const int length = move_tree_path(tree, leaf, nodes);

    for (const cJSON *item = cJSON_IsObject(comments) ? comments->child : NULL; item;
         item = item->next) {
        guint64 ply = 0;

        if (!cJSON_IsString(item) ||
            !g_ascii_string_to_unsigned(item->string, 10, 0, (guint64)length, &ply, NULL))
            return false;
        g_clear_pointer(&move_tree_at(tree, nodes[ply])->comment, g_free);
        move_tree_comment(tree, nodes[ply], item->valuestring);
    }
    return !comments || cJSON_IsObject(comments) || cJSON_IsNull(comments);
}

/* Returns its leaf, or NODE_NONE if it is no legal line. `board` has the main line, and keeps it.
 */
static NodeId add_variation(MoveTree *tree, const Board *main_line, const cJSON *variation)
{
    const int fork = (int)decode_whole(json_get(variation, "ply"), main_line->ply, -1);
    g_autoptr(Board) board = board_copy(main_line);
    NodeId node = fork;

    while (board->ply > MAX(fork, 0))
        board_undo(board);
    if (fork < 0 || !decode_moves(json_get(variation, "moves"), board))
        return NODE_NONE;
    for (int ply = fork; ply < board->ply; ply++)
        node = move_tree_add(tree, node, board->moves[ply]);
    return node;
}

/* Returns the field that is wrong, or NULL. */
static const char *read_tree(const cJSON *json, const Record *record, MoveTree *tree)
{
    g_autoptr(Board) main_line = record_board(record, record->game.ply);
    const cJSON *comments = decode_first(json, "variation_comments");

    if (!add_comments(tree, record->game.ply, json_get(json, "comments")))
        return "comments";
    for (const cJSON *variation = decode_first(json, "variations"); variation;
         variation = variation->next) {
        const NodeId leaf = add_variation(tree, main_line, variation);

        if (leaf == NODE_NONE)
            return "variations";
        if (!add_comments(tree, leaf, comments))
            return "variation_comments";
        comments = comments ? comments->next : NULL;
    }
    return NULL;
}

static bool read_one(Builder *builder, const cJSON *json, int number, GError **error)
{
    FoundGame game = {0};
    const char *fault = g_strcmp0(json_get_text(json, "type"), "record") != 0
                            ? "type"
                            : record_read(json, &game.record);
    g_autoptr(MoveTree) tree =
        !fault && (json_get(json, "comments") || json_get(json, "variations"))
            ? move_tree_of_line(game.record.moves, game.record.game.ply)
            : NULL;

    fault = tree ? read_tree(json, &game.record, tree) : fault;
    game.tree = tree;
    if (fault)
        return problem(
            error,
            i18n(builder->reading->lang,
                 "in its JSON record number %d, \"%s\" is missing, wrong or against the rules"),
            number, fault);
    return builder_pass_on(builder, &game);
}

bool json_record_read(Builder *builder, const char *text, int64_t *count, GError **error)
{
    const char *end = text + strlen(text);

    for (const char *at = text; *(at += strspn(at, " \t\n"));) {
        g_autoptr(cJSON) json = cJSON_ParseWithLengthOpts(at, (size_t)(end - at), &at, false);
        const int number = (int)++*count;

        if (!json)
            return problem(error,
                           i18n(builder->reading->lang, "its record number %d is not valid JSON"),
                           number);
        if (!read_one(builder, json, number, error))
            return false;
    }
    return true;
}
