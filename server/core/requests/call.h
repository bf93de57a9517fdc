/* One request on its way from a line to its reply, and what its handlers share. */
#ifndef INAROW_SERVER_CORE_REQUESTS_CALL_H
#define INAROW_SERVER_CORE_REQUESTS_CALL_H

#include "common/protocol/parse.h"
#include "common/render/phrase.h"
#include "server/core/accounts/accounts.h"
#include "server/core/games/game.h"

typedef struct {
    Hub *hub;
    Peer *peer;
    const Request *request;
    const char *id; /* as JSON text, or NULL */
    Failure failure;
    bool restores; /* it comes from the peer's session, and has no reply */
    bool repeated;
    Game *game; /* the peer's, for a handler that needs a seat */
    Side side;
} Call;

/* A handler either sends its reply and returns true, or changes nothing and returns false. Then it
 * has filled in call->failure, or put the peer on hold to be run again. */
typedef bool HandlerFunction(Call *call);

/* A table of these ends with a NULL type. */
typedef struct {
    const char *type;
    HandlerFunction *handle;
    bool needs_seat; /* in a started game, which must be the one that the request names, if any */
    bool waits_for_rate;  /* in place of being refused, so that no bot hangs and anyone can go */
    bool changes_nothing; /* so an operator may ask it, whatever its role, and even in a pause */
    bool reveals_nothing; /* so its messages need not wait for a commit */
} Handler;

extern const Handler STARTING_HANDLERS[], RETURNING_HANDLERS[], PLAYING_HANDLERS[],
    OFFER_HANDLERS[], TALKING_HANDLERS[], BROWSING_HANDLERS[], LEARNING_HANDLERS[],
    OVERVIEW_HANDLERS[], MODERATION_HANDLERS[], ACCOUNT_HANDLERS[], PEOPLE_HANDLERS[],
    OWN_GAME_HANDLERS[], ABUSE_HANDLERS[], ERASING_HANDLERS[], TOURNAMENT_HANDLERS[],
    ENTRY_HANDLERS[];

/* Holds the peer for so long. Returns false. */
bool call_wait(Call *call, Millis wait);

/* Conditions that several handlers share. Each fails as a handler does. */
bool require_started_game(Call *call);
/* Fills in the call's game and side. */
bool require_seat(Call *call);
/* The seat may do that now. */
bool require_action(Call *call, Action action);
bool require_login(Call *call);
/* It is neither waiting nor playing. A puzzle or a correspondence game holds no one. */
bool require_to_be_free(Call *call);
/* It is logged in, and can have a rating under these rules. */
bool require_rating(Call *call, const Rules *rules);
bool require_room_for_a_job(Call *call, JobClass kind);
/* The operator lets it talk. */
bool require_voice(Call *call);
/* The name, as names_clean() has left it, can be given to an account. */
bool require_free_name(Call *call, const char *name);

/* NULL if no account has the name. */
Account *call_find_account(Call *call, const char *name);
/* The request has a `seq` that is not the present state's. */
bool call_has_other_seq(const Call *call);
/* Replies with the state if the request repeats what the peer did at that `seq`. A takeback matches
 * any other. */
bool call_answer_other_seq(Call *call, GameEvent asked);
/* The disk has room, and the address has some of its share of stored bytes left. */
bool require_storage(Call *call);
/* Waits until the address can afford so many games, and charges them. So it must be the last
 * condition. */
bool require_budget(Call *call, int games);
/* Also charges the game to the address, so it must be the last condition. */
bool require_room_for_a_game(Call *call);
/* The server, the account and the address are within their limits on correspondence games. */
bool require_room_for_correspondence(Call *call, bool waits);

/* Turns a lookup that found nothing into `missing`, which is not_found or bad_token. */
bool require_found(Call *call, Lookup lookup, ErrorCode missing);
/* Waits where the seat has made the others read too many states. It must be the last condition. */
bool require_seat_budget(Call *call, Game *game, Side side);
/* The started game that the request names. */
Game *call_find_started(Call *call);

/* The same or, if it names none, the peer's own. */
Game *call_find_named_or_own(Call *call);

/* Whom a ban or a silence is for, in words. */
Label call_target(const Call *call, const Sanction *sanction);

#endif
