/* Each account's rating under each set of rules, and the ladder of each set. */
#ifndef INAROW_SERVER_CORE_ACCOUNTS_RATINGS_H
#define INAROW_SERVER_CORE_ACCOUNTS_RATINGS_H

#include "server/core/accounts/accounts.h"

typedef struct Ratings Ratings;

Ratings *ratings_new(void);
void ratings_free(Ratings *ratings);
void ratings_restore(Hub *hub, const Rows *rows);
void ratings_delete(Hub *hub, Account *account);

/* As it stands now; a new one's if it has none. */
Glicko ratings_current(const Hub *hub, const Account *account, const Rules *rules);
/* False if it has ratings under too many other rules. */
bool ratings_has_room(const Account *account, const Rules *rules);
/* Puts the players' present ratings into their seats. */
void ratings_note_in_seats(const Hub *hub, StoredGame *game);
/* It is rated, and both have played. */
bool ratings_at_stake(const StoredGame *game);
/* For a rated game that has just ended. It may move the end on by a moment, so that each rating's
 * games are in the order of their ends. */
void ratings_count_game(Hub *hub, StoredGame *game);

/* These return the number of rows. */
int ratings_list(const Hub *hub, const Account *account, RatingRow rows[RATINGS_MAX]);
int ratings_top(const Hub *hub, const Rules *rules, TopRow rows[TOP_MAX]);

#endif
