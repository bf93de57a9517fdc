/* The tables in PostgreSQL. They began with format 3, and a new database takes each step from
 * there. */
#ifndef INAROW_SERVER_STORE_POSTGRES_FORMATS_H
#define INAROW_SERVER_STORE_POSTGRES_FORMATS_H

#include "server/store/postgres/transaction.h"

/* Makes or migrates the tables, whoever else does at the same time. It fails if they are not for
 * this release. */
Transaction *formats_upgrade(void);

/* An invitation outside a room is its players' own affair. */
#define PQ_IN_HISTORY "ended_ms IS NOT NULL AND (room IS NOT NULL OR invitation = 0)"

/* 1 for a game that only its players see in a profile. What counts for a rating is there for all.
 */
#define PQ_PRIVATE "(invitation * (1 - coalesce(rated, 0)))"

#endif
