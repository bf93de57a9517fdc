/* What is stored must add up, whenever the server dies. */
#ifndef INAROW_TESTS_SIM_LEDGER_H
#define INAROW_TESTS_SIM_LEDGER_H

#include <sqlite3.h>
#include <stdbool.h>

/* Replaying the stored games gives the stored ratings. Returns the number of games that counted. */
int ledger_check_ratings(sqlite3 *db);
/* Once all have ended: none was lost by absence, or on time before its days were over, and none has
 * kept an address or its chat. Returns the number of correspondence games. */
int ledger_check_correspondence(sqlite3 *db);

/* Each game of a tournament has one fixture, with its result. Returns the number of such games. */
int ledger_check_tournaments(sqlite3 *db, bool all_have_ended);

#endif
