#include "common/phrase.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/text.h"

G_GNUC_PRINTF(1, 2) static Label label(const char *format, ...)
{
    Label result;
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text_copy_safe(result.text, sizeof result.text, text);
    return result;
}

Label phrase_name(const char *name)
{
    g_autofree char *inner = g_strdelimit(g_strdup(name), "\"", '\'');

    return label("\"%s\"", inner);
}

const char *phrase_level(const Page *page, Level level)
{
    static const char *const names[] = {N_("random"), N_("easy"), N_("hard")};

    return i18n(page->lang, names[level]);
}

Label phrase_player(const Page *page, const Player *player)
{
    if (!player->seated)
        return label("-");
    if (player->computer == LEVEL_NONE)
        return phrase_name(player->name);
    if (player->replaced_at >= 0)
        return label(i18n(page->lang, "the computer (for %s)"), phrase_name(player->name).text);
    return label(i18n(page->lang, "the computer (%s)"), phrase_level(page, player->computer));
}

Label phrase_rules(const Page *page, const Rules *rules)
{
    const int rows = rules->rows;
    const int cols = rules->cols;

    if (rules->variant == VARIANT_EXACT)
        return label(i18n(page->lang, "%dx%d, exactly %d in a row wins"), rows, cols, rules->k);
    if (rules->variant == VARIANT_MISERE)
        return label(i18n(page->lang, "%dx%d, %d in a row loses"), rows, cols, rules->k);
    return label(i18n(page->lang, "%dx%d, %d in a row wins"), rows, cols, rules->k);
}

Label phrase_setup(const Rules *rules, const TimeControl *control)
{
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, "%dx%dx%d", rules->rows, rules->cols, rules->k);
    if (rules->variant != VARIANT_FREESTYLE)
        g_string_append_printf(text, " %s", VARIANT_WORDS[rules->variant]);
    if (control->base_ms > 0)
        g_string_append_printf(text, " %.4g+%.4g", control->base_ms / 60000.0,
                               control->increment_ms / 1000.0);
    return label("%s", text->str);
}

Label phrase_time(Millis left)
{
    /* Rounded up, so that 0:00 shows only when no time is left. */
    const int64_t seconds = (MAX(left, 0) + 999) / 1000;

    if (seconds < 3600)
        return label("%d:%02d", (int)(seconds / 60), (int)(seconds % 60));
    return label("%" PRId64 ":%02d:%02d", seconds / 3600, (int)(seconds / 60 % 60),
                 (int)(seconds % 60));
}

static void put_cause(const Page *page, const Summary *game, const Result *result)
{
    const char *loser = page->marks[side_other(result->winner)];

    switch (result->reason) {
    case REASON_LINE:
        if (game->rules.variant == VARIANT_MISERE)
            page_put(page, "%s made a line, which loses.", loser);
        else
            page_put(page, "%s made a line.", page->marks[result->winner]);
        break;
    case REASON_RESIGN:
        page_put(page, "%s resigned.", loser);
        break;
    case REASON_TIMEOUT:
        page_put(page, "%s ran out of time.", loser);
        break;
    case REASON_ABANDONED:
        page_put(page, "%s did not come back.", loser);
        break;
    default:
        page_put(page, "The game is over.");
    }
}

static void put_no_winner(const Page *page, Reason reason)
{
    if (reason == REASON_FULL)
        page_put(page, "It is a draw: the board is full.");
    else if (reason == REASON_AGREED)
        page_put(page, "It is a draw, by agreement.");
    else if (reason == REASON_ABORTED)
        page_put(page, "The game was called off: no one came back.");
    else
        page_put(page, "The game is over.");
}

void phrase_result(const Page *page, const Summary *game, const Result *result)
{
    if (result->winner == SIDE_NONE) {
        put_no_winner(page, result->reason);
        return;
    }
    const Label winner = phrase_player(page, &game->players[result->winner]);
    put_cause(page, game, result);
    g_string_append_c(page->out, ' ');
    if (page->you == result->winner)
        page_put(page, "You win!");
    else if (page->you != SIDE_NONE)
        page_put(page, "You lose: %s wins.", winner.text);
    else
        page_put(page, "The winner is %s, %s.", page->marks[result->winner], winner.text);
}

void phrase_offer(const Page *page, const Offer *offer)
{
    if (offer->kind == OFFER_DRAW && offer->by == page->you)
        page_put(page, "You have offered a draw.");
    else if (offer->kind == OFFER_DRAW)
        page_put(page, "%s offers a draw.", page->marks[offer->by]);
    else if (offer->kind == OFFER_REMATCH && offer->by == page->you)
        page_put(page, "You have offered a rematch.");
    else if (offer->kind == OFFER_REMATCH)
        page_put(page, "%s offers a rematch.", page->marks[offer->by]);
    else
        page_put(page, "The offer was declined.");
}

/* The grace, unless the absent player's own clock runs out before it. */
static Millis time_to_return(const State *state, Side side)
{
    const bool ticking = state->timed && state->clock_running && summary_turn(&state->game) == side;

    return MIN(state->deadline_ms, ticking ? state->clock_ms[side] : MILLIS_NEVER);
}

static bool put_absence_of(const Page *page, const State *state, Side side)
{
    const Player *player = &state->game.players[side];
    const char *mark = page->marks[side];
    const bool over = state->game.status == STATUS_OVER;

    if (!over && player->replaced_at >= 0 && player->replaced_at == state->game.ply)
        page_put(page, "%s did not come back, so the computer has stepped in.", mark);
    else if (player->connected)
        return false;
    else if (over)
        page_put(page, "%s has left.", mark);
    else if (time_to_return(state, side) == MILLIS_NEVER)
        page_put(page, "%s is not connected.", mark);
    else
        page_put(page, "%s is not connected, and has %s to come back.", mark,
                 phrase_time(time_to_return(state, side)).text);
    g_string_append_c(page->out, ' ');
    return true;
}

bool phrase_absence(const Page *page, const State *state)
{
    const bool first = put_absence_of(page, state, SIDE_X);
    const bool second = put_absence_of(page, state, SIDE_O);

    return first || second;
}

void phrase_chat(const Page *page, const Chat *chat)
{
    g_autofree char *text = text_safe(chat->text, CHAT_MOST);
    const char *from =
        chat->seat == SIDE_NONE ? i18n(page->lang, "watcher") : page->marks[chat->seat];

    g_string_append_printf(page->out, "[%s %s] ", from, phrase_name(chat->name).text);
    /* Padded with spaces, words could wrap into what looks like a line of the server's. */
    for (const char *at = text, *before = " "; *at; before = at, at = g_utf8_next_char(at))
        if (!g_unichar_isspace(g_utf8_get_char(at)) || !g_unichar_isspace(g_utf8_get_char(before)))
            g_string_append_unichar(page->out, g_utf8_get_char(at));
}
