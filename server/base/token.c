#include "server/base/token.h"

#include <sodium.h>
#include <string.h>

Token token_new(const char *id, const Claim *claim)
{
    Token token;

    memcpy(token.text, id, ID_LENGTH);
    sodium_bin2hex(token.text + ID_LENGTH, sizeof token.text - ID_LENGTH, claim->secret,
                   TOKEN_SECRET_SIZE);
    return token;
}

Digest token_digest(const Token *token)
{
    Digest digest;

    crypto_generichash_blake2b(digest.bytes, sizeof digest.bytes, (const uint8_t *)token->text,
                               TOKEN_LENGTH, NULL, 0);
    return digest;
}

bool token_read(const char *text, Token *token)
{
    if (strlen(text) != TOKEN_LENGTH)
        return false;
    for (int i = 0; i <= TOKEN_LENGTH; i++)
        token->text[i] = g_ascii_tolower(text[i]);
    return true;
}

Claim token_claim_for(const char *request)
{
    Claim claim;

    crypto_generichash_blake2b((uint8_t *)&claim, sizeof claim, (const uint8_t *)request,
                               strlen(request), NULL, 0);
    return claim;
}

Claim token_claim_of(const Token *token, const Digest *nonce)
{
    Claim claim = {.nonce = *nonce};

    sodium_hex2bin(claim.secret, sizeof claim.secret, token->text + ID_LENGTH,
                   TOKEN_LENGTH - ID_LENGTH, NULL, NULL, NULL);
    return claim;
}

Token token_for_entrant(const char *tournament, const Claim *claim)
{
    Token token = token_new(tournament, claim);

    token.text[ID_LENGTH] = 't';
    return token;
}

bool token_is_entrants(const Token *token)
{
    return token->text[ID_LENGTH] == 't';
}
