/* The operator's settings, as far as the core obeys them. */
#ifndef INAROW_SERVER_BASE_POLICY_H
#define INAROW_SERVER_BASE_POLICY_H

#include <stdbool.h>

#include "common/base/millis.h"

typedef struct {
    Millis fill_after;
    Millis grace;
    Millis keep_unattended;
    Millis turn_timeout; /* 0 for none, like the next two */
    Millis idle_timeout;
    int64_t rate_limit;
    Millis think;
    int64_t max_connections;
    int64_t max_games;
    int64_t max_per_address;
    int64_t max_accounts;
    bool no_register;
    bool plain_passwords;
    char *motd; /* or NULL */
} Policy;

#endif
