/* Repairs a database with damaged pages, by copying every row that can still be read into a new
 * file, a few at a time. Nothing may write to the old one meanwhile. */
#ifndef INAROW_SERVER_STORE_SQLITE_SALVAGE_H
#define INAROW_SERVER_STORE_SQLITE_SALVAGE_H

#include "server/store/sqlite/sql.h"

typedef struct Salvage Salvage;

Salvage *salvage_begin(sqlite3 *damaged, const char *path, GError **error);
/* Deletes the new file, unless it has been put in place. */
void salvage_free(Salvage *salvage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Salvage, salvage_free)

/* Sets *done after the last rows. */
bool salvage_step(Salvage *salvage, bool *done, GError **error);
/* Whether not one game could be read, though there were some. */
bool salvage_lost_all_games(const Salvage *salvage);
/* Completes the new file, and empties the old one's log. With an allocator, that replaces the old.
 */
bool salvage_finish(Salvage *salvage, const IdAllocator *allocator, GError **error);
/* Once the damaged database is closed: keeps it under another name, and puts the new in its place.
 */
bool salvage_replace(Salvage *salvage, GError **error);

#endif
