/* Games as they appear in messages, as of the hub's present moment. */
#ifndef INAROW_SERVER_CORE_GAMES_SNAPSHOT_H
#define INAROW_SERVER_CORE_GAMES_SNAPSHOT_H

#include "common/protocol/message.h"
#include "server/core/games/game.h"

void snapshot_summary(const Hub *hub, const Game *game, Summary *summary);
void snapshot_state(const Hub *hub, const Game *game, Event event, Message *message);
void snapshot_waiting(const Hub *hub, const Peer *host, Message *message);
OwnSeat snapshot_own_seat(const Hub *hub, const Game *game, Side side);
void snapshot_record(const Hub *hub, const Game *game, Message *message);
Result snapshot_result(const Game *game);

#endif
