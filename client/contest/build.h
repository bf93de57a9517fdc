/* Gets the submissions ready: copies each, and builds those that need it, several at a time. */
#ifndef INAROW_CLIENT_CONTEST_BUILD_H
#define INAROW_CLIENT_CONTEST_BUILD_H

#include "client/base/options.h"
#include "client/contest/workspace.h"

/* One that cannot be got ready gets its fault. */
void build_copy_all(const GArray *entrants, const Workspace *workspace,
                    const ContestOptions *options);

/* Fails if this machine lacks a compiler or an interpreter, which is no entrant's fault. A signal
 * cuts it short. */
bool build_all(const GArray *entrants, const ContestOptions *options, GError **error);

#endif
