/* The last lines that a game's players were sent, for one who was away. Only a correspondence game
 * stores them. */
#ifndef INAROW_SERVER_CORE_GAMES_CHAT_LOG_H
#define INAROW_SERVER_CORE_GAMES_CHAT_LOG_H

#include "common/protocol/messages/game.h"

typedef struct {
    GQueue lines;
    int64_t last_number;
} ChatLog;

/* Numbers go by the calendar, so that they still rise after a restart. */
int64_t chat_log_next_number(ChatLog *log, Millis wall);
/* It keeps a copy of the name and the text. */
void chat_log_add(ChatLog *log, const Chat *line);
void chat_log_rename(ChatLog *log, bool of_guest, const char *name, const char *new_name);

/* The lines as a new text, and back. A text that is damaged gives none. */
char *chat_log_print(const ChatLog *log);
void chat_log_parse(ChatLog *log, const char *text);

void chat_log_clear(ChatLog *log);

#endif
