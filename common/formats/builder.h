/* Builds a record from what a file says, as far as that is legal. */
#ifndef INAROW_COMMON_FORMATS_BUILDER_H
#define INAROW_COMMON_FORMATS_BUILDER_H

#include "common/base/i18n.h"
#include "common/protocol/messages/game.h"

/* Gets each game of a file, with a warning or NULL. False stops the reading. */
typedef bool RecordFound(void *context, const Record *record, const char *warning);

typedef struct {
    Side stone; /* SIDE_NONE where the file goes by the order alone */
    Spot spot;
    int32_t spent_ms; /* -1 if it is not given */
    bool is_setup;
} FileMove;

typedef struct {
    Rules rules; /* with k at 0 until something states it */
    TimeControl control;
    char names[2][NAME_SIZE];
    Reason reason; /* as stated; the board has the last word */
    Side winner;
    Millis started;
    int move_count;
    FileMove moves[CELLS_MAX + 1];
} Builder;

/* 15x15 freestyle, without names or a result. */
void builder_reset(Builder *builder);
void builder_add_move(Builder *builder, const FileMove *move);
void builder_set_name(Builder *builder, Side side, const char *name);
/* Takes the words of `play`, as builder_words() writes them. Others change nothing. */
void builder_set_words(Builder *builder, const char *words);
/* A new string. */
char *builder_words(const Summary *game);

/* False, with an error, for a board that cannot be played on; and without, if `found` says stop. */
bool builder_finish(const Builder *builder, Lang lang, RecordFound *found, void *context,
                    GError **error);

#endif
