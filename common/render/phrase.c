#include "common/render/phrase.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/text.h"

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

static Label quote(const char *text, size_t size)
{
    Label result = {"\""};

    text_copy_safe(result.text + 1, size, text);
    g_strdelimit(result.text + 1, "\"", '\'');
    g_strlcat(result.text, "\"", sizeof result.text);
    return result;
}

Label phrase_name(const char *name)
{
    return quote(name, NAME_SIZE);
}

Label phrase_title(const char *title)
{
    return quote(title, TITLE_SIZE);
}

Label phrase_person(const TextWriter *writer, const char *name, Identity identity)
{
    if (identity == IDENTITY_GUEST)
        return phrase_name(name);
    return label(identity == IDENTITY_BOT ? i18n(writer->lang, "%s (bot)")
                                          : i18n(writer->lang, "%s (account)"),
                 name);
}

Label phrase_rating(int rating, bool provisional)
{
    return label("%d%s", rating, provisional ? "?" : "");
}

Label phrase_terms(const Rules *rules, const TimeControl *control, bool rated)
{
    return label("%s%s", phrase_setup(rules, control).text, rated ? " rated" : "");
}

Label phrase_level(const TextWriter *writer, Level level)
{
    static const char *const names[] = {N_("random"), N_("easy"), N_("medium"), N_("strong"),
                                        N_("hard")};

    return level_number(level) > 0 ? label(i18n(writer->lang, "level %d"), level_number(level))
                                   : label("%s", i18n(writer->lang, names[level]));
}

Label phrase_player(const TextWriter *writer, const Player *player)
{
    if (!player->seated)
        return label("-");
    if (player->rating > 0 && player->identity != IDENTITY_GUEST)
        return label(player->identity == IDENTITY_BOT ? i18n(writer->lang, "%s (bot, %s)")
                                                      : "%s (%s)",
                     player->name, phrase_rating(player->rating, player->provisional).text);
    if (player->computer == LEVEL_NONE)
        return phrase_person(writer, player->name, player->identity);
    if (player->replaced_at >= 0)
        return label(i18n(writer->lang, "the computer (for %s)"), phrase_name(player->name).text);
    return label(i18n(writer->lang, "the computer (%s)"),
                 phrase_level(writer, player->computer).text);
}

static const struct {
    const char *rules; /* takes the rows, the columns and k */
    const char *summary;
} VARIANT_TEXTS[VARIANT_UNKNOWN + 1] = {
    [VARIANT_FREESTYLE] = {N_("%dx%d, %d in a row wins"), N_("longer lines win too")},
    [VARIANT_EXACT] = {N_("%dx%d, exactly %d in a row wins"), N_("only exact lines win")},
    [VARIANT_MISERE] = {N_("%dx%d, %d in a row loses"), N_("misere: a line loses")},
    [VARIANT_RENJU] = {N_("%dx%d, renju, %d in a row wins"), N_("renju")},
    [VARIANT_CARO] = {N_("%dx%d, caro, exactly %d in a row wins unless both ends are blocked"),
                      N_("caro: a line needs an open end")},
    [VARIANT_CARO_LONG] =
        {N_("%dx%d, caro, %d in a row wins unless both ends are blocked, and so do more"),
         N_("caro, and longer lines win")},
    [VARIANT_UNKNOWN] = {N_("%dx%d, %d in a row, by rules that need a newer inarow"), "?"},
};

static const char *word_or_unknown(const char *word)
{
    return word ? word : "?";
}

Label phrase_rules(const TextWriter *writer, const Rules *rules)
{
    const Label plain = label(i18n(writer->lang, VARIANT_TEXTS[rules->variant].rules), rules->rows,
                              rules->cols, rules->k);

    return rules->opening == OPENING_FREE ? plain
                                          : label(i18n(writer->lang, "%s, %s"), plain.text,
                                                  word_or_unknown(OPENING_WORDS[rules->opening]));
}

const char *phrase_variant(const TextWriter *writer, Variant variant)
{
    return i18n(writer->lang, VARIANT_TEXTS[variant].summary);
}

Label phrase_setup(const Rules *rules, const TimeControl *control)
{
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, "%dx%dx%d", rules->rows, rules->cols, rules->k);
    if (rules->variant != VARIANT_FREESTYLE)
        g_string_append_printf(text, " %s", word_or_unknown(VARIANT_WORDS[rules->variant]));
    if (rules->opening != OPENING_FREE)
        g_string_append_printf(text, " %s", word_or_unknown(OPENING_WORDS[rules->opening]));
    if (control->base_ms > 0)
        g_string_append_printf(text, " %.4g+%.4g", control->base_ms / 60000.0,
                               control->increment_ms / 1000.0);
    if (control->turn_ms >= DAY_MS)
        g_string_append_printf(text, " %.4gd", (double)control->turn_ms / DAY_MS);
    else if (control->turn_ms > 0)
        g_string_append_printf(text, " %.4gh", (double)control->turn_ms / HOUR_MS);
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

Label phrase_long_time(const TextWriter *writer, Millis left)
{
    const int minutes = (int)MIN((left + 30000) / 60000, G_MAXINT);
    const int hours = minutes / 60;

    if (hours == 0)
        return phrase_time(left);
    return hours >= 24 ? label(i18n(writer->lang, "%d d %d h"), hours / 24, hours % 24)
                       : label(i18n(writer->lang, "%d h %d min"), hours, minutes % 60);
}

Label phrase_spent(Millis spent)
{
    return spent < 59950 ? label("%.1f s", (double)spent / 1000) : phrase_time(spent);
}

CellName phrase_spot(const TextWriter *writer, Spot spot, int rows)
{
    CellName name;

    if (writer->notation == NOTATION_LETTERS && spot.col >= 1 && spot.col <= BOARD_SIZE_MAX)
        return notation_write(spot, rows);
    g_snprintf(name.text, sizeof name.text, "%d %d", spot.row, spot.col);
    return name;
}

CellName phrase_cell(const TextWriter *writer, const Rules *rules, Cell cell)
{
    CellName pass;

    if (cell != CELL_PASS)
        return phrase_spot(writer, rules_spot(rules, cell), rules->rows);
    g_strlcpy(pass.text, i18n(writer->lang, "pass"), sizeof pass.text);
    return pass;
}

bool phrase_pass(const TextWriter *writer, const State *state)
{
    if (state->last != CELL_NONE || state->game.ply == 0 || state->turn == SIDE_NONE)
        return false;
    write_text(writer, "%s passed. A second pass in a row draws the game.",
               writer->marks[side_other(state->turn)]);
    return true;
}

static const char *const RESIGNATIONS[] = {
    [FORFEIT_CRASH] = N_("%s forfeits: its program crashed, or could not start."),
    [FORFEIT_TIMEOUT] = N_("%s forfeits: its program gave no move in time."),
    [FORFEIT_ILLEGAL] = N_("%s forfeits: its program made an illegal move."),
    [FORFEIT_OUTPUT] = N_("%s forfeits: its program printed too much."),
    [FORFEIT_REMOVED] = N_("%s was removed from the tournament."),
    [FORFEIT_NONE] = N_("%s resigned."),
};

static void put_cause(const TextWriter *writer, const Summary *game, const Result *result)
{
    const Label name = phrase_player(writer, &game->players[side_other(result->winner)]);
    const char *loser = game->unsettled ? name.text : writer->marks[side_other(result->winner)];

    switch (result->reason) {
    case REASON_LINE:
        if (rules_variant(&game->rules)->line_loses)
            write_text(writer, "%s made a line, which loses.", loser);
        else
            write_text(writer, "%s made a line.", writer->marks[result->winner]);
        break;
    case REASON_RESIGN:
        write_text(writer, RESIGNATIONS[result->forfeit], loser);
        break;
    case REASON_TIMEOUT:
        write_text(writer, "%s ran out of time.", loser);
        break;
    case REASON_MISSED:
        write_text(writer, "That move does not win in time.");
        break;
    case REASON_ABANDONED:
        write_text(writer, "%s did not come back.", loser);
        break;
    default:
        write_text(writer, "The game is over.");
    }
}

static void put_no_winner(const TextWriter *writer, Reason reason)
{
    if (reason == REASON_FULL)
        write_text(writer, "It is a draw: the board is full.");
    else if (reason == REASON_AGREED)
        write_text(writer, "It is a draw, by agreement.");
    else if (reason == REASON_PASSED)
        write_text(writer, "It is a draw: both players passed.");
    else if (reason == REASON_UNKNOWN)
        write_text(writer, "It is a draw.");
    else if (reason == REASON_ABANDONED)
        write_text(writer, "Neither player came, so both lose.");
    else if (reason == REASON_ABORTED)
        write_text(writer, "The game was called off.");
    else
        write_text(writer, "The game is over.");
}

static void put_outcome(const TextWriter *writer, const Summary *game, const Result *result)
{
    if (result->winner == SIDE_NONE) {
        put_no_winner(writer, result->reason);
        return;
    }
    const Label winner = phrase_player(writer, &game->players[result->winner]);
    put_cause(writer, game, result);
    g_string_append_c(writer->out, ' ');
    if (writer->you == result->winner)
        write_text(writer, "You win!");
    else if (writer->you != SIDE_NONE)
        write_text(writer, "You lose: %s wins.", winner.text);
    else if (game->unsettled)
        write_text(writer, "The winner is %s.", winner.text);
    else
        write_text(writer, "The winner is %s, %s.", writer->marks[result->winner], winner.text);
}

void phrase_result(const TextWriter *writer, const Summary *game, const Result *result)
{
    put_outcome(writer, game, result);
    if (!result->changes_ratings)
        return;
    g_string_append_c(writer->out, ' ');
    write_text(writer, "Ratings: %s %+d, %s %+d.", game->players[SIDE_X].name,
               result->rating_change[SIDE_X], game->players[SIDE_O].name,
               result->rating_change[SIDE_O]);
}

void phrase_offer(const TextWriter *writer, const Offer *offer)
{
    if (offer->kind == OFFER_DRAW && offer->by == writer->you)
        write_text(writer, "You have offered a draw.");
    else if (offer->kind == OFFER_DRAW)
        write_text(writer, "%s offers a draw.", writer->marks[offer->by]);
    else if (offer->kind == OFFER_REMATCH && offer->by == writer->you)
        write_text(writer, "You have offered a rematch.");
    else if (offer->kind == OFFER_REMATCH && offer->setup > 0)
        write_text(writer, "%s offers a rematch from a new position.", writer->marks[offer->by]);
    else if (offer->kind == OFFER_REMATCH)
        write_text(writer, "%s offers a rematch.", writer->marks[offer->by]);
    else if (offer->kind == OFFER_TAKEBACK && offer->by == writer->you)
        write_text(writer, "You have asked to take your move back.");
    else if (offer->kind == OFFER_TAKEBACK)
        write_text(writer, "%s asks to take their move back.", writer->marks[offer->by]);
    else if (offer->kind == OFFER_UNKNOWN)
        write_text(writer, "%s makes an offer that needs a newer inarow.",
                   writer->marks[offer->by]);
    else
        write_text(writer, "The offer was declined.");
}

/* The grace, unless the absent player's own clock runs out before it. */
static Millis time_to_return(const State *state, Side side)
{
    const bool ticking = state->timed && state->clock_running && state->turn == side;

    return MIN(state->deadline_ms, ticking ? state->clock_ms[side] : MILLIS_NEVER);
}

static bool put_absence_of(const TextWriter *writer, const State *state, Side side)
{
    const Player *player = &state->game.players[side];
    const char *mark = writer->marks[side];
    const bool over = state->game.status == STATUS_OVER;

    if (!over && player->replaced_at >= 0 && player->replaced_at == state->game.ply)
        write_text(writer, "%s did not come back, so the computer has stepped in.", mark);
    else if (player->connected)
        return false;
    else if (over)
        write_text(writer, "%s has left.", mark);
    else if (state->game.control.turn_ms > 0 || time_to_return(state, side) == MILLIS_NEVER)
        write_text(writer, "%s is not connected.", mark);
    else
        write_text(writer, "%s is not connected, and has %s to come back.", mark,
                   phrase_time(time_to_return(state, side)).text);
    g_string_append_c(writer->out, ' ');
    return true;
}

bool phrase_absence(const TextWriter *writer, const State *state)
{
    const bool first = put_absence_of(writer, state, SIDE_X);
    const bool second = put_absence_of(writer, state, SIDE_O);

    return first || second;
}

void phrase_chat(const TextWriter *writer, const Chat *chat)
{
    g_autofree char *text = text_safe(chat->text, CHAT_MAX);
    const char *from =
        chat->seat == SIDE_NONE ? i18n(writer->lang, "watcher") : writer->marks[chat->seat];

    g_string_append_printf(writer->out, "[%s %s] ", from,
                           phrase_person(writer, chat->name, chat->identity).text);
    /* Padded with spaces, words could wrap into what looks like a line of the server's. */
    for (const char *at = text, *before = " "; *at; before = at, at = g_utf8_next_char(at))
        if (!g_unichar_isspace(g_utf8_get_char(at)) || !g_unichar_isspace(g_utf8_get_char(before)))
            g_string_append_unichar(writer->out, g_utf8_get_char(at));
}
