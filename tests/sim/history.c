#include "tests/sim/history.h"

#include <string.h>

#include "server/base/names.h"

typedef struct {
    State newest;
    int settled_progress; /* as of the last pass */
    bool recent;
} Known;

struct History {
    GHashTable *games;
    GPtrArray *touched;
};

History *history_new(void)
{
    History *history = g_new(History, 1);

    *history =
        (History){g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free), g_ptr_array_new()};
    return history;
}

void history_free(History *history)
{
    g_hash_table_unref(history->games);
    g_ptr_array_unref(history->touched);
    g_free(history);
}

/* It grows with each event, replacement and ending. */
static int progress(const State *state)
{
    const Summary *game = &state->game;

    return game->seq + (game->status == STATUS_OVER) + (game->players[SIDE_X].replaced_at >= 0) +
           (game->players[SIDE_O].replaced_at >= 0);
}

static void check_legal(const State *state)
{
    const Summary *game = &state->game;
    g_autoptr(Board) board = board_new(&game->rules);
    int counts[SIDE_NONE + 1] = {0};
    bool line = false;

    memcpy(board->marks, state->marks, (size_t)rules_cell_count(&game->rules));
    for (Cell cell = 0; cell < rules_cell_count(&game->rules); cell++) {
        counts[state->marks[cell]]++;
        line |=
            state->marks[cell] != SIDE_NONE && board_makes_line(board, cell, state->marks[cell]);
    }
    if (counts[SIDE_X] != (game->ply + 1) / 2 || counts[SIDE_O] != game->ply / 2 ||
        line != (state->result.reason == REASON_LINE) ||
        (game->rules.variant != VARIANT_RENJU &&
         (!line && counts[SIDE_NONE] == 0) != (state->result.reason == REASON_FULL)) ||
        (game->status == STATUS_OVER) != (state->result.reason != REASON_NONE))
        sim_fail("game %s has an illegal board at ply %d", game->id, game->ply);
}

static bool leads_to(const State *early, const State *late)
{
    bool fits = rules_equal(&early->game.rules, &late->game.rules);

    /* Stones go, and players change sides, only by an event that is no stone. */
    if (early->game.seq - early->game.ply != late->game.seq - late->game.ply)
        return fits && early->game.seq < late->game.seq && early->game.status != STATUS_OVER;

    for (Cell cell = 0; fits && cell < rules_cell_count(&early->game.rules); cell++)
        fits = early->marks[cell] == SIDE_NONE || early->marks[cell] == late->marks[cell];
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Player *before = &early->game.players[side];
        const Player *after = &late->game.players[side];
        fits &=
            (strcmp(before->name, after->name) == 0 || strcmp(after->name, NAME_ANONYMOUS) == 0 ||
             strcmp(before->name, NAME_ANONYMOUS) == 0) &&
            (before->computer == LEVEL_NONE || before->computer == after->computer);
    }
    return fits &&
           (early->game.status != STATUS_OVER ||
            (early->game.ply == late->game.ply && early->result.reason == late->result.reason &&
             early->result.winner == late->result.winner));
}

void history_note_state(History *history, const State *state)
{
    Known *known = g_hash_table_lookup(history->games, state->game.id);

    check_legal(state);
    if (!known) {
        known = g_new(Known, 1);
        *known = (Known){.newest = *state};
        g_hash_table_insert(history->games, known->newest.game.id, known);
    }
    const bool is_newer = progress(state) >= progress(&known->newest);
    if (progress(state) < known->settled_progress ||
        !(is_newer ? leads_to(&known->newest, state) : leads_to(state, &known->newest)))
        sim_fail("game %s at ply %d contradicts what was sent at ply %d", state->game.id,
                 state->game.ply, known->newest.game.ply);
    if (is_newer)
        known->newest = *state;
    known->recent = true;
    g_ptr_array_add(history->touched, known);
}

void history_note_record(History *history, const Record *record)
{
    State state = {.game = record->game, .result = record->result};

    memset(state.marks, SIDE_NONE, sizeof state.marks);
    for (int ply = 0; ply < record->game.ply; ply++)
        state.marks[record->moves[ply]] = (uint8_t)stone_after(SIDE_X, ply);
    history_note_state(history, &state);
}

void history_end_pass(History *history)
{
    for (guint i = 0; i < history->touched->len; i++) {
        Known *known = history->touched->pdata[i];
        known->settled_progress = progress(&known->newest);
    }
    g_ptr_array_set_size(history->touched, 0);
}

GPtrArray *history_take_recent(History *history)
{
    GPtrArray *ids = g_ptr_array_new();
    GHashTableIter games;
    gpointer value = NULL;

    for (g_hash_table_iter_init(&games, history->games);
         g_hash_table_iter_next(&games, NULL, &value);) {
        Known *known = value;
        if (known->recent)
            g_ptr_array_add(ids, known->newest.game.id);
        known->recent = known->newest.game.status != STATUS_OVER;
    }
    return ids;
}
