#include "server/store/answers.h"

#include "server/store/game_row.h"
#include "server/system/log.h"

GameAnswer answers_begin(const GameQuery *query)
{
    if (query->kind <= QUERY_LATEST)
        return (GameAnswer){LOOKUP_MISSING, .serial = query->serial};
    if (query->kind >= QUERY_TOURNAMENT)
        return (GameAnswer){LOOKUP_FOUND, query->serial, .rows = stored_rows_new()};
    GArray *history = g_array_new(FALSE, FALSE, sizeof(StoredGame));
    g_array_set_clear_func(history, (GDestroyNotify)stored_game_clear);
    return (GameAnswer){LOOKUP_FOUND, .history = history};
}

void answers_add(GameAnswer *answer, const Cursor *cursor, const IdAllocator *allocator)
{
    StoredGame game;

    if (answer->history) {
        game_row_skim(cursor, allocator, &game);
        g_array_append_val(answer->history, game);
        return;
    }
    const bool sound = game_row_read(cursor, allocator, &game);
    answer->serial = game.serial;
    if (game.ended == MILLIS_NEVER) {
        stored_game_clear(&game);
    } else if (sound) {
        answer->outcome = LOOKUP_FOUND;
        answer->game = game;
    } else {
        answers_fail(answer, "its stored data is damaged, or breaks the rules of the game");
    }
}

void answers_fail(GameAnswer *answer, const char *cause)
{
    if (answer->history)
        log_limited(LOG_LEVEL_ERROR, "cannot read the history: %s", cause);
    else
        log_limited(LOG_LEVEL_ERROR, "cannot read the %s with serial %" G_GINT64_FORMAT ": %s",
                    answer->rows.of[0] ? "tournament" : "game", answer->serial, cause);
    answer->outcome = LOOKUP_FAILED;
}
