#include "client/views/game_lists.h"

#include "client/base/my_games.h"
#include "client/net/requests.h"

bool game_lists_ask(Session *session, GameListKind list_kind, const char *owner, const char *after,
                    Decoded *mine)
{
    if (list_kind == GAME_LIST_MINE)
        my_games_page(&session_model(session)->options->invite_address.address, after, mine);
    else
        session_list(session,
                     list_kind == GAME_LIST_LIVE     ? LISTING_LIVE
                     : list_kind == GAME_LIST_PLAYER ? LISTING_PLAYER
                                                     : LISTING_FINISHED,
                     owner, after);
    return list_kind == GAME_LIST_MINE;
}

void game_lists_open(Session *session, const Summary *game)
{
    static const Visit visits[] = {[STATUS_WAITING] = VISIT_JOIN,
                                   [STATUS_PLAYING] = VISIT_WATCH,
                                   [STATUS_OVER] = VISIT_RECORD};

    session_visit(session, visits[game->status], game->id);
}
