#include "common/base/text.h"
#include "common/formats/sgf.h"

static void put_escaped(GString *out, const char *text)
{
    for (; *text; text++)
        g_string_append_printf(out, *text == ']' || *text == '\\' ? "\\%c" : "%c", *text);
}

static void put_text(GString *out, const char *property, const char *text)
{
    g_autofree char *safe = text_safe(text, NAME_SIZE);

    g_string_append_printf(out, "%s[", property);
    put_escaped(out, safe);
    g_string_append_c(out, ']');
}

static void put_point(GString *out, const Rules *rules, Cell cell)
{
    if (cell == CELL_PASS)
        g_string_append(out, "[]");
    else
        g_string_append_printf(out, "[%c%c]", 'a' + rules_col(rules, cell) - 1,
                               'a' + rules_row(rules, cell) - 1);
}

static void put_result(GString *out, const Result *result)
{
    static const char *const causes[REASON_NONE] = {
        [REASON_RESIGN] = "Resign", [REASON_TIMEOUT] = "Time", [REASON_ABANDONED] = "Forfeit"};

    if (result->reason == REASON_NONE)
        return;
    if (result->winner == SIDE_NONE)
        g_string_append(out, result->reason == REASON_ABORTED ? "RE[Void]" : "RE[0]");
    else
        g_string_append_printf(out, "RE[%c+%s]", "BW"[result->winner],
                               causes[result->reason] ? causes[result->reason] : "");
    if (result->winner == SIDE_NONE &&
        (result->reason == REASON_AGREED || result->reason == REASON_ABANDONED))
        put_text(out, "IE", REASON_WORDS[result->reason]);
}

/* Properties that begin with I are our own, for what SGF cannot say. */
static void put_own_properties(GString *out, const Record *record)
{
    const Summary *game = &record->game;
    g_autofree char *words = builder_words(game);

    put_text(out, "IR", words);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (game->players[side].computer != LEVEL_NONE)
            put_text(out, side == SIDE_X ? "IB" : "IW", LEVEL_WORDS[game->players[side].computer]);
        if (game->players[side].helped)
            g_string_append_printf(out, "IH[%c]", "BW"[side]);
    }
    if (record->opener != SIDE_NONE)
        g_string_append_printf(out, "IO[%c]", "BW"[record->opener]);
    for (int i = 0; i < record->proposed.count; i++)
        put_point(g_string_append(out, i == 0 ? "IP" : ""), &game->rules,
                  record->proposed.cells[i]);
}

static void put_position(GString *out, const Record *record)
{
    const Rules *rules = &record->game.rules;

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const char *property = side == SIDE_X ? "\nAB" : "\nAW";

        for (Cell cell = 0; cell < rules_cell_count(rules); cell++) {
            if (record->position[cell] != side)
                continue;
            put_point(g_string_append(out, property), rules, cell);
            property = "";
        }
    }
    g_string_append_printf(out, "PL[%c]", "BW"[record->first]);
}

static void put_root(GString *out, const Record *record)
{
    const Summary *game = &record->game;
    const Rules *rules = &game->rules;
    g_autoptr(GDateTime) started = record->started == MILLIS_NEVER
                                       ? NULL
                                       : g_date_time_new_from_unix_utc(record->started / 1000);
    g_autofree char *date = started ? g_date_time_format(started, "DT[%F]") : g_strdup("");

    g_string_append_printf(out, "(;FF[4]GM[4]CA[UTF-8]AP[inarow:" PACKAGE_VERSION "]SZ[%d",
                           rules->cols);
    if (rules->rows != rules->cols)
        g_string_append_printf(out, ":%d", rules->rows);
    g_string_append_printf(out, "]GN[%s]%s\n", game->id, date);
    if (rules_gomocup_number(rules) >= 0)
        g_string_append_printf(out, "RU[%d]", rules_gomocup_number(rules));
    if (game->control.base_ms >= 1000)
        g_string_append_printf(out, "TM[%d]", game->control.base_ms / 1000);
    put_own_properties(out, record);
    put_text(out, "PB", game->players[SIDE_X].name);
    put_text(out, "PW", game->players[SIDE_O].name);
    put_result(out, &record->result);
    if (record->has_position)
        put_position(out, record);
}

/* Its first line is a move's time, or says that it was set up, as match runners write it. */
static void put_comment(GString *out, const Record *record, const TreeNode *node, bool on_main_line)
{
    const bool has_note =
        on_main_line && node->ply > 0 &&
        (node->ply <= record->setup || (record->has_times && node->ply <= record->game.ply));

    if (!has_note && !node->comment)
        return;
    g_string_append(out, "C[");
    if (has_note && node->ply <= record->setup)
        g_string_append(out, SGF_OPENING_COMMENT);
    else if (has_note)
        g_string_append_printf(out, "%dms", record->times_ms[node->ply - 1]);
    if (node->comment)
        put_escaped(g_string_append(out, has_note ? "\n" : ""), node->comment);
    g_string_append_c(out, ']');
}

static void put_move(GString *out, const Record *record, const TreeNode *node, bool on_main_line)
{
    g_string_append_printf(out, "%s;%c", node->ply % 4 == 1 ? "\n" : "",
                           "BW"[record_stone_at(record, node->ply - 1)]);
    put_point(out, &record->game.rules, node->move);
    put_comment(out, record, node, on_main_line);
}

static void put_children(GString *out, const Record *record, const MoveTree *tree, NodeId parent,
                         bool on_main_line)
{
    const NodeId first = move_tree_at(tree, parent)->first_child;
    const bool branches =
        first != NODE_NONE && move_tree_at(tree, first)->next_sibling != NODE_NONE;

    for (NodeId child = first; child != NODE_NONE;
         child = move_tree_at(tree, child)->next_sibling) {
        put_move(g_string_append(out, branches ? "(" : ""), record, move_tree_at(tree, child),
                 on_main_line && child == first);
        put_children(out, record, tree, child, on_main_line && child == first);
        g_string_append(out, branches ? ")" : "");
    }
}

void sgf_write(GString *out, const Record *record, const MoveTree *tree)
{
    g_autoptr(MoveTree) line = tree ? NULL : move_tree_of_line(record->moves, record->game.ply);

    tree = tree ? tree : line;
    put_root(out, record);
    put_comment(out, record, move_tree_at(tree, NODE_ROOT), true);
    put_children(out, record, tree, NODE_ROOT, true);
    g_string_append(out, ")\n");
}
