#include "server/core/failover/session.h"

#include "common/base/json_writer.h"
#include "server/core/accounts/accounts.h"
#include "server/core/games/seating.h"
#include "server/core/peers/sanctions.h"
#include "server/core/peers/send.h"
#include "server/core/peers/visitors.h"
#include "server/core/tournaments/tournament.h"

/* The first line of a session, which relays read too. */
#define SETTINGS "{\"manner\":true"

static void put_settings(const Peer *peer, GString *out)
{
    json_write_literal(out, SETTINGS);
    json_write_text(out, "name", peer->name);
    json_write_text(out, "visitor", peer->visitor);
    json_write_word(out, "lang", LANG_WORDS[peer->client.lang]);
    if (peer_account(peer))
        json_write_word(out, "key", peer->extras->key);
    json_write_flag(out, "text", peer->client.form == FORM_TEXT);
    json_write_flag(out, "asked", peer->has_asked);
    json_write_flag(out, "muted", peer->muted);
    json_write_flag(out, "letters", peer->letters);
    json_write_literal(out, "}\n");
}

static void begin_request(GString *out, const char *type, const char *key, const char *word)
{
    json_write_literal(out, "{");
    json_write_word(out, "type", type);
    json_write_word(out, key, word);
}

static void put_request(const Peer *peer, GString *out, const char *type, const char *key,
                        const char *word, bool optional)
{
    begin_request(out, type, key, word);
    json_write_word(out, "was", peer->game ? peer->game->stored.id : "");
    json_write_flag(out, "optional", optional);
    json_write_literal(out, "}\n");
}

/* A wait for a stranger is not stored, so it is asked for again. */
static void put_seek(const Peer *peer, GString *out)
{
    const StoredGame *game = &peer->game->stored;
    const Seat *seat = &game->seats[peer->side];
    const Rules *rules = &game->board->rules;

    begin_request(out, "play", "opponent", OPPONENT_WORDS[seat->wanted_opponent]);
    json_write_word(out, "level", LEVEL_WORDS[seat->fallback_level]);
    json_write_word(out, "seat", SEAT_WORDS[peer->game->wait.wanted_seat]);
    json_write_integer(out, "rows", rules->rows);
    json_write_integer(out, "cols", rules->cols);
    json_write_integer(out, "k", rules->k);
    json_write_word(out, "variant", VARIANT_WORDS[rules->variant]);
    json_write_word(out, "opening", OPENING_WORDS[rules->opening]);
    control_encode(out, &game->control);
    json_write_word(out, "room", game->room);
    json_write_flag(out, "rated", game->rated);
    json_write_literal(out, "}\n");
}

/* Nor is a puzzle, which begins again. */
static void put_puzzle(const Game *game, GString *out)
{
    json_write_literal(out, "{\"type\":\"puzzle\",\"optional\":true");
    json_write_integer(out, "number", game->stored.puzzle);
    json_write_literal(out, "}\n");
}

static void put_game(const Peer *peer, GString *out)
{
    const Game *game = peer->game;
    const bool optional =
        game_is_fleeting(game) || game_keeps_seats(game) || game->stored.status == STATUS_OVER;

    if (peer->side == SIDE_NONE)
        put_request(peer, out, "watch", "game", game->stored.id, optional);
    else if (game->stored.puzzle)
        put_puzzle(game, out);
    else if (*peer->token.text)
        put_request(peer, out, "resume", "token", peer->token.text, optional);
    else
        put_request(peer, out, "resume", "game", game->stored.id, optional);
    if (peer->side != SIDE_NONE && game_is_fleeting(game))
        put_seek(peer, out);
}

/* An entry leads to its own game. Any other comes first, since the entrant may be busy with it. */
void session_describe(const Peer *peer, GString *out)
{
    const Game *game = peer->game;
    const Entrant *entrant = peer_entrant(peer);

    put_settings(peer, out);
    if (game && (!game->stored.tournament || peer->side == SIDE_NONE ||
                 (game_is_playing(game) && (!entrant || entrant->game != game))))
        put_game(peer, out);
    if (entrant)
        put_request(peer, out, "resume", "token", peer->extras->entry_token.text, false);
    else if (peer_tournament(peer))
        put_request(peer, out, "follow", "tournament", peer_tournament(peer)->id, true);
}

void session_note_return(Peer *peer, const cJSON *request)
{
    const char *was = json_get_text(request, "was");

    if (was && peer->game)
        peer->moved_on = strcmp(was, peer->game->stored.id) != 0;
}

void session_give_up(Hub *hub, Peer *peer, const cJSON *request, const Failure *failure)
{
    if (!decode_switch(request, "optional") && failure->code != ERROR_ALREADY_PLAYING)
        seating_dismiss(hub, peer, BYE_PAUSED, failure->message);
}

static void log_in_again(Hub *hub, Peer *peer, const char *key)
{
    Account *account = accounts_find_by_key(hub, key);

    if (!account)
        seating_dismiss(hub, peer, BYE_LOGGED_OUT,
                        i18n(peer->client.lang, "You have been logged out."));
    else if (sanctions_find_account(hub, SANCTION_BAN, account->stored.serial))
        seating_dismiss(hub, peer, BYE_BANNED,
                        i18n(peer->client.lang, "The operator has banned your account."));
    else
        accounts_log_in(hub, peer, account, key);
}

bool session_take_settings(Hub *hub, Peer *peer, const PeerInput *line)
{
    if (line->length < strlen(SETTINGS) || memcmp(line->text, SETTINGS, strlen(SETTINGS)) != 0)
        return false;
    g_autoptr(cJSON) json = json_parse(line->text, line->length, &(JsonFault){0});
    const char *name = json_get_text(json, "name");

    peer->client.lang = decode_word(json, "lang", LANG_WORDS, LANG_ENGLISH);
    peer->client.form = decode_switch(json, "text") ? FORM_TEXT : FORM_JSON;
    g_clear_pointer(&peer->name, g_ref_string_release);
    peer->name = name ? g_ref_string_new(name) : NULL;
    peer->has_asked = decode_switch(json, "asked");
    peer->muted = decode_switch(json, "muted");
    peer->letters = decode_switch(json, "letters");

    if (peer->client.form == FORM_TEXT)
        send_sentence(hub, peer, MESSAGE_NOTICE, N_("The pause is over."));
    if (json_get_text(json, "visitor"))
        visitors_add(hub, peer, json_get_text(json, "visitor"));
    if (json_get_text(json, "key"))
        log_in_again(hub, peer, json_get_text(json, "key"));
    return true;
}
