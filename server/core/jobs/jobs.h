/* The slow work that a peer waits for. It is on hold meanwhile, and its request runs again with the
 * result. */
#ifndef INAROW_SERVER_CORE_JOBS_JOBS_H
#define INAROW_SERVER_CORE_JOBS_JOBS_H

#include "common/protocol/messages/review.h"
#include "server/core/peers/peer.h"

typedef struct Job {
    Ticket ticket;
    bool done;
    Peer *peer;

    PasswordResult result;
    char hash[PASSWORD_HASH_SIZE]; /* what the password was checked against; or empty */
    char *new_password;
    ReviewView review; /* it owns the moves */
    BestLines *best;   /* of an analysis */
} Job;

typedef enum { ADMISSION_NOW, ADMISSION_LATER, ADMISSION_FULL } Admission;

GHashTable *jobs_new(void);
/* An address has only a few of each kind at a time, so that it fills no queue. */
Admission jobs_admission(const Hub *hub, const Peer *peer, JobClass kind);
void jobs_start_check(Hub *hub, Peer *peer, PasswordCheck check);
/* The id is empty where the moves are of no game. */
void jobs_start_review(Hub *hub, Peer *peer, const Board *board, const char *id);
void jobs_start_analysis(Hub *hub, Peer *peer, const Board *board, int lines, Millis budget);
void jobs_take_result(Hub *hub, const JobResult *result);

/* The job that the peer's request has waited for, or NULL. */
const Job *jobs_find(const Peer *peer);
/* The peer's request is over, or the peer is gone. */
void jobs_finish(Hub *hub, const Peer *peer);
/* Ends a review or an analysis that it waits for, and lets the request run again without it. */
void jobs_interrupt_judging(Hub *hub, Peer *peer);

#endif
