/* What each untrusted address holds: its connections, and the games that it left unattended. */
#ifndef INAROW_SERVER_CORE_ORIGINS_H
#define INAROW_SERVER_CORE_ORIGINS_H

#include "server/core/world.h"

GHashTable *origins_new(void);

/* Counts one more connection. NULL if the address is at its limit. */
Origin *origins_enter(Hub *hub, const OriginKey *key);
void origins_exit(Hub *hub, Origin *origin);

/* Returns the address's oldest unattended game if it now has too many, else NULL. */
Game *origins_charge(const Hub *hub, Origin *origin, Game *game);
void origins_discharge(Hub *hub, Game *game);

#endif
