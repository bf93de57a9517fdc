/* --contest: builds the submissions, plays them against one another, and writes the results. */
#ifndef INAROW_CLIENT_CONTEST_CONTEST_H
#define INAROW_CLIENT_CONTEST_CONTEST_H

#include "client/base/options.h"

bool contest_run(const Options *options, GError **error);

#endif
