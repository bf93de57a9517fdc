#include "client/contest/game_line.h"

#include "common/base/json_writer.h"

void game_line_clear(GameLine *game)
{
    g_clear_pointer(&game->cause, g_free);
    g_clear_pointer(&game->printed, g_free);
}

static GameId id_of(const Bout *bout, int index)
{
    GameId id;

    g_snprintf(id.id, sizeof id.id, "%08" G_GINT64_FORMAT, bout->first + index + 1);
    return id;
}

void game_line_write(GString *out, GameLine *game, const Terms *terms, const GArray *entrants,
                     const Bout *bout, int index, Side first_colour)
{
    Summary *summary = &game->record.game;

    g_strlcpy(summary->id, id_of(bout, index).id, sizeof summary->id);
    summary->control = terms->control;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Entrant *entrant =
            entrant_at(entrants, bout_entrant(bout, index, side == first_colour ? SIDE_X : SIDE_O));
        Player *player = &summary->players[side];

        *player = (Player){.seated = true,
                           .computer = entrant->level,
                           .replaced_at = -1,
                           .helped = player->helped};
        g_strlcpy(player->name, entrant->name, sizeof player->name);
    }
    json_write_literal(out, "{\"type\":\"record\"");
    record_encode(out, &game->record);
    json_write_integer(out, "round", bout->round);
    if (game->cause) {
        json_write_text(out, "cause", game->cause);
        json_write_text(out, "printed", game->printed ? game->printed : "");
    }
    json_write_literal(out, "}\n");
}

bool game_line_read(GameLine *game, const char *line, size_t length)
{
    g_autoptr(cJSON) json = json_parse(line, length, &(JsonFault){0});

    *game = (GameLine){.cause = g_strdup(json_get_text(json, "cause")),
                       g_strdup(json_get_text(json, "printed"))};
    return json && !record_read(json, &game->record);
}

Side game_line_side_of(const GameLine *game, const char *name)
{
    const Player *players = game->record.game.players;

    return strcmp(players[SIDE_X].name, name) == 0   ? SIDE_X
           : strcmp(players[SIDE_O].name, name) == 0 ? SIDE_O
                                                     : SIDE_NONE;
}

bool game_line_outcome(const GameLine *game, const GArray *entrants, const Bout *bout, int index,
                       GameOutcome *outcome)
{
    const Result *result = &game->record.result;
    const Side first =
        game_line_side_of(game, entrant_at(entrants, bout_entrant(bout, index, SIDE_X))->name);
    const Side second =
        game_line_side_of(game, entrant_at(entrants, bout_entrant(bout, index, SIDE_O))->name);
    const Outcome without_winner =
        result->reason == REASON_ABANDONED ? OUTCOME_BOTH_LOSE : OUTCOME_DRAW;

    *outcome = (GameOutcome){result->winner == SIDE_NONE ? without_winner
                             : result->winner == first   ? OUTCOME_X
                                                         : OUTCOME_O,
                             result->forfeit, game->record.game.ply > game->record.setup + 1};
    return first != SIDE_NONE && second != SIDE_NONE &&
           strcmp(game->record.game.id, id_of(bout, index).id) == 0;
}
