/* index.html: the standings, the cross table and the games, without any script or other file. */
#ifndef INAROW_CLIENT_CONTEST_PAGE_H
#define INAROW_CLIENT_CONTEST_PAGE_H

#include "client/contest/ranking.h"
#include "client/contest/results.h"

void page_write(GString *out, const Results *results, const Ranking *ranking);

#endif
