/* What the pool does for each class of job. */
#ifndef INAROW_SERVER_SYSTEM_JOB_KINDS_H
#define INAROW_SERVER_SYSTEM_JOB_KINDS_H

#include "server/system/pool.h"

extern const JobKind SEARCH_JOB, PASSWORD_JOB, REVIEW_JOB, ANALYSIS_JOB;

#endif
