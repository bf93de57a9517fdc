/* Tokens. They are part of the store's format: how they are made must not change.
 *
 * A token is the id of the first game in its series, followed by a secret of 128 bits. Only its
 * digest is kept. */
#ifndef INAROW_SERVER_BASE_TOKEN_H
#define INAROW_SERVER_BASE_TOKEN_H

#include "server/base/stored_game.h"

enum { TOKEN_SECRET_SIZE = 16, TOKEN_LENGTH = ID_LENGTH + 2 * TOKEN_SECRET_SIZE };

typedef struct {
    char text[TOKEN_LENGTH + 1];
} Token;

/* What a seat is taken with. */
typedef struct {
    uint8_t secret[TOKEN_SECRET_SIZE];
    Digest nonce; /* all zero where the secret is random */
} Claim;

Token token_new(const char *id, const Claim *claim);
/* In any letter case. False for a text of another length. */
bool token_read(const char *text, Token *token);
Digest token_digest(const Token *token);
/* A repeated request must get the same token, which is not kept. So the secret is made from the
 * request's text, nonce included. Neither half of the claim tells the other. */
Claim token_claim_for(const char *request);

/* The one that made the token, to take a seat in another game with. */
Claim token_claim_of(const Token *token, const Digest *nonce);

/* An entrant's token begins with the tournament's id, and has a letter that no other token has. */
Token token_for_entrant(const char *tournament, const Claim *claim);
bool token_is_entrants(const Token *token);

#endif
