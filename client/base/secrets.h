/* What the client keeps for one server alone, in files that only the user can read: the login key,
 * and the tokens of the tournaments that they organise. */
#ifndef INAROW_CLIENT_BASE_SECRETS_H
#define INAROW_CLIENT_BASE_SECRETS_H

#include "common/protocol/messages/lobby.h"

#define SECRET_LOGIN "key"
/* From it and a name comes the nonce of each entry into a tournament. */
#define SECRET_ENTRIES "entries"

/* A new string, or NULL. The name is one of those or a tournament's id. */
char *secrets_load(const InviteAddress *server, const char *name);
bool secrets_keep(const InviteAddress *server, const char *name, const char *secret,
                  GError **error);
/* Unless another client has just kept one, which then takes its place. */
void secrets_keep_first(const InviteAddress *server, const char *name, char **secret);
void secrets_forget(const InviteAddress *server, const char *name);

/* Turns a terminal's echo off, or back to how it was. */
void secrets_hide_typing(bool hidden);

#endif
