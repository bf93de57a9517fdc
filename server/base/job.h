/* Slow work, which the core orders and a pool of threads does. */
#ifndef INAROW_SERVER_BASE_JOB_H
#define INAROW_SERVER_BASE_JOB_H

#include "common/protocol/vocabulary.h"
#include "common/rules/game_log.h"
#include "common/rules/judgement.h"
#include "server/base/stored_game.h"
#include "server/base/stored_rows.h"

/* A class has its own threads and its own priority. */
typedef enum { JOB_SEARCH, JOB_PASSWORD, JOB_REVIEW, JOB_ANALYSIS, JOB_CLASSES } JobClass;

typedef struct {
    uint64_t number; /* it is never used twice */
    JobClass class;
    Serial game; /* that a search is for */
} Ticket;

typedef struct {
    Millis budget; /* from now, so that waiting in the queue counts against it */
    uint64_t seed;
    Level level;
    bool pressed;     /* by the clock, so even a level of fixed strength keeps to the budget */
    int puzzle_moves; /* in a puzzle, those that the solver has left; otherwise 0 */
    bool is_hint;
    int lines; /* of an analysis */
} Search;

/* Checks a password against a hash, and hashes a new one. Either may be NULL. Without a hash, the
 * check takes as long, and fails. */
typedef struct {
    const char *password;
    const char *hash;
    const char *new_password; /* it is hashed only if the check has passed */
} PasswordCheck;

/* What it points to is copied when it is ordered. */
typedef struct {
    Ticket ticket;
    uint64_t origin;    /* stands for the address that it is for; 0 if that is trusted */
    const Board *board; /* to search, to review or to analyse */
    Search search;
    PasswordCheck check;
} JobOrder;

typedef struct {
    bool matches;
    bool failed; /* for want of memory */
    char new_hash[PASSWORD_HASH_SIZE];
} PasswordResult;

typedef struct {
    Ticket ticket;
    Millis waited; /* for a thread, before it began */
    GameEvent decision;
    bool refutes; /* in a puzzle, the last move does not win in time; there is no decision */
    PasswordResult password;
    const Judgement *moves; /* one for each ply; valid only during the call that hands it over */
    const BestLines *best;  /* of an analysis; valid as long */
} JobResult;

#endif
