#include "common/protocol/vocabulary.h"

#include <string.h>

const char *const SIDE_WORDS[] = {"x", "o", NULL};
const char *const SEAT_WORDS[] = {"x", "o", "any", NULL};
const char *const OPPONENT_WORDS[] = {"any", "human", "friend", "computer", NULL};
const char *const LEVEL_WORDS[] = {"random", "easy", "medium", "strong", "hard", "1",
                                   "2",      "3",    "4",      "5",      "6",    "7",
                                   "8",      "9",    "10",     "11",     "12",   NULL};
const char *const STATUS_WORDS[] = {"waiting", "playing", "over", NULL};
const char *const OFFER_WORDS[] = {"draw", "rematch", "takeback", NULL};
const char *const FORM_WORDS[] = {"json", "text", NULL};
const char *const EVENT_WORDS[] = {"start",  "move", "end",    "offer",    "player",
                                   "resume", "look", "choose", "takeback", NULL};
const char *const REASON_WORDS[] = {"line",    "full",      "resign",  "agreed",
                                    "timeout", "abandoned", "aborted", "passed",
                                    "missed",  "unknown",   NULL};
const char *const BYE_WORDS[] = {"quit",       "idle",        "replaced", "shutdown",
                                 "not_inarow", "server_full", "paused",   "kicked",
                                 "banned",     "logged_out",  NULL};
const char *const ERROR_WORDS[] = {
    "bad_json",     "bad_request",   "unknown_type",   "line_too_long",
    "rate_limited", "server_full",   "no_game",        "already_playing",
    "game_over",    "not_your_turn", "stale_ply",      "out_of_range",
    "occupied",     "not_found",     "game_full",      "bad_token",
    "seat_lost",    "no_offer",      "not_allowed",    "forbidden",
    "name_taken",   "bad_login",     "login_required", NULL,
};
const char *const STEP_WORDS[] = {"place", "choose", "declare", "propose", "pick", NULL};
const char *const ACTION_WORDS[] = {"move",     "choose",  "declare", "pass", "resign", "draw",
                                    "takeback", "rematch", "decline", "hint", NULL};
const char *const TAKE_WORDS[] = {"x", "o", "more", "propose", NULL};
const char *const NOTATION_WORDS[] = {"numbers", "letters", NULL};
const char *const FILE_WORDS[] = {"json", "sgf", "psq", NULL};
const char *const CHALLENGE_WORDS[] = {"accepted", "declined", "withdrawn", NULL};
const char *const SYSTEM_WORDS[] = {"round_robin", "swiss", "arena", NULL};
const char *const STAGE_WORDS[] = {"open", "running", "over", "cancelled", NULL};
const char *const VERDICT_WORDS[] = {"mistake", "missed_win", "losing", NULL};
const char *const TACTIC_WORDS[] = {"line",       "open_three",   "double_four",
                                    "four_three", "double_three", "forbidden",
                                    "fours",      "forced_win",   NULL};
const char *const WIN_WORDS[] = {"fours", "threes", NULL};
const char *const NOTICE_WORDS[] = {"paused",  "announcement", "removed", "called",
                                    "renamed", "withdrawn",    NULL};
#define CAUSES "crash", "timeout", "illegal", "output"
const char *const CAUSE_WORDS[] = {CAUSES, NULL};
const char *const FORFEIT_WORDS[] = {CAUSES, "removed", NULL};

int vocabulary_find(const char *const *words, const char *word, int otherwise)
{
    for (int i = 0; word && words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return otherwise;
}
