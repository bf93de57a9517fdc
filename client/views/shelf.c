#include "client/views/shelf.h"

#include "client/base/my_games.h"

bool shelf_ask(Session *session, Shelf shelf, const char *owner, const char *after, Decoded *mine)
{
    if (shelf == SHELF_MINE)
        my_games_page(&session_model(session)->options->invite_address.address, after, mine);
    else
        session_list(session,
                     shelf == SHELF_LIVE     ? LISTING_LIVE
                     : shelf == SHELF_PLAYER ? LISTING_PLAYER
                                             : LISTING_FINISHED,
                     owner, after);
    return shelf == SHELF_MINE;
}

void shelf_open(Session *session, const Summary *game)
{
    static const Visit visits[] = {[STATUS_WAITING] = VISIT_JOIN,
                                   [STATUS_PLAYING] = VISIT_WATCH,
                                   [STATUS_OVER] = VISIT_RECORD};

    session_visit(session, visits[game->status], game->id);
}
