/* What the client keeps for one server alone, in files that only the user can read: the login key,
 * and the tokens of the tournaments that they organise. */
#ifndef INAROW_CLIENT_BASE_SECRETS_H
#define INAROW_CLIENT_BASE_SECRETS_H

#include "common/protocol/messages/lobby.h"

#define SECRET_LOGIN "key"

/* A new string, or NULL. The name is SECRET_LOGIN or a tournament's id. */
char *secrets_load(const InviteAddress *server, const char *name);
bool secrets_keep(const InviteAddress *server, const char *name, const char *secret,
                  GError **error);
void secrets_forget(const InviteAddress *server, const char *name);

/* Turns a terminal's echo off, or back to how it was. */
void secrets_hide_typing(bool hidden);

#endif
