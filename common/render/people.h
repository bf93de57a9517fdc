/* The messages about accounts, as lines for a person. */
#ifndef INAROW_COMMON_RENDER_PEOPLE_H
#define INAROW_COMMON_RENDER_PEOPLE_H

#include "common/protocol/messages/people.h"
#include "common/render/text_writer.h"

void narrate_login(const TextWriter *writer, const Login *login);
void narrate_profile(const TextWriter *writer, const Profile *profile);
void narrate_top(const TextWriter *writer, const Top *top);
void narrate_who(const TextWriter *writer, const Who *who);
/* Who offers what, without a word on how to answer. */
void narrate_challenge(const TextWriter *writer, const Challenge *challenge);
void narrate_challenge_over(const TextWriter *writer, const ChallengeOver *over);

#endif
