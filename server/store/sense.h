/* Anyone can edit a database, and the core trusts what it is given. So a game that is read must be
 * one that a server could have written. */
#ifndef INAROW_SERVER_STORE_SENSE_H
#define INAROW_SERVER_STORE_SENSE_H

#include "server/core/archive.h"

bool sense_check(const GameFacts *facts, const Ledger *ledger);

#endif
