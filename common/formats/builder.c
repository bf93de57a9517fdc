#include "common/formats/builder.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/protocol/parse.h"
#include "common/render/phrase.h"

static void clear_move(gpointer move)
{
    g_free(((FileMove *)move)->comment);
}

Builder *builder_new(const FileReading *reading)
{
    Builder *builder = g_new0(Builder, 1);

    builder->reading = reading;
    builder->moves = g_array_new(FALSE, TRUE, sizeof(FileMove));
    g_array_set_clear_func(builder->moves, clear_move);
    builder_reset(builder);
    return builder;
}

void builder_free(Builder *builder)
{
    g_array_unref(builder->moves);
    g_free(builder);
}

void builder_reset(Builder *builder)
{
    const Player unknown = {.seated = true, .computer = LEVEL_NONE, .replaced_at = -1, .name = "?"};

    *builder = (Builder){builder->reading,
                         builder->file_warning,
                         builder->moves,
                         builder->games,
                         .turn = SIDE_NONE,
                         .record = {.game = {.id = "file",
                                             .rules = {GOMOKU_SIZE, .cols = GOMOKU_SIZE},
                                             .players = {unknown, unknown}},
                                    .result = {REASON_NONE, SIDE_NONE, .forfeit = FORFEIT_NONE},
                                    .started = MILLIS_NEVER,
                                    .ended = MILLIS_NEVER,
                                    .opener = SIDE_NONE}};
    g_array_set_size(g_array_set_size(builder->moves, 0), 1);
}

void builder_add_move(Builder *builder, FileMove move)
{
    if (builder->at == NODE_NONE)
        return;
    move.parent = builder->at;
    builder->at = (NodeId)g_array_append_val(builder->moves, move)->len - 1;
}

void builder_add_comment(Builder *builder, const char *text)
{
    enum { JOINED_MAX = 1 << 16 };
    char **comment = builder->at == NODE_NONE ? NULL : &builder_move(builder, builder->at)->comment;

    if (!comment || !*text)
        return;
    if (*comment && strnlen(*comment, JOINED_MAX) == JOINED_MAX) {
        builder->warning = N_("some comments are too long, and are cut short");
        return;
    }
    g_autofree char *before = *comment;
    *comment = before ? g_strjoin("\n", before, text, NULL) : g_strdup(text);
}

void builder_give_stone(Builder *builder, Spot spot, Side side)
{
    if (MIN(spot.row, spot.col) < 1 || MAX(spot.row, spot.col) > BOARD_SIZE_MAX) {
        builder->warning = N_("stones that are set up off the board are left out");
        return;
    }
    builder->given_count += builder->given_count < INT_MAX;
    builder->given[spot.row - 1][spot.col - 1].order = side == SIDE_NONE ? 0 : builder->given_count;
    builder->given[spot.row - 1][spot.col - 1].side = side;
}

void builder_fold_moves(Builder *builder)
{
    for (NodeId node = 1; node < (NodeId)builder->moves->len; node++) {
        const FileMove *move = builder_move(builder, node);

        builder->at = NODE_ROOT;
        builder_add_comment(builder, move->comment ? move->comment : "");
        if (!move->is_pass)
            builder_give_stone(builder, move->spot,
                               move->stone == SIDE_NONE ? stone_after(SIDE_X, node - 1)
                                                        : move->stone);
    }
    g_array_set_size(builder->moves, 1);
    builder->warning =
        N_("stones are set up after some moves, so the game starts from that position");
}

void builder_set_name(Builder *builder, Side side, const char *name)
{
    size_t length = strlen(name);

    text_trim(&name, &length);
    g_autofree char *trimmed = g_strndup(name, length);
    g_autofree char *safe = text_safe(trimmed, NAME_LENGTH_MAX);
    g_strlcpy(builder->record.game.players[side].name, *safe ? safe : "?", NAME_SIZE);
}

void builder_set_winner(Builder *builder, Side winner)
{
    builder->record.result.reason = REASON_UNKNOWN;
    builder->record.result.winner = winner;
}

void builder_set_words(Builder *builder, const char *words)
{
    g_autofree char *line = g_strdup_printf("play %.200s", words);
    g_auto(Parsed) parsed = {0};

    if (!parse_typed(&parsed, line, strlen(line), &(TypedContext){0}, &(Failure){0}) ||
        !request_has(&parsed.request, "k"))
        return;
    builder->record.game.rules = parsed.request.rules;
    builder->record.game.control = parsed.request.control;
}

static bool mentions(const char *text, const char *const *words)
{
    while (*words && !strstr(text, *words))
        words++;
    return *words != NULL;
}

void builder_set_rule(Builder *builder, const char *name)
{
    static const char *const renju[] = {"renju", "taraguchi", "soosyrv", "yamaguchi",
                                        "连珠",  "連珠",      NULL};
    static const char *const exact[] = {"standard", "exact", NULL};
    g_autofree char *words = g_strdelimit(g_strconcat(" ", name, " ", NULL), "-_,()", ' ');
    const Variant numbered =
        g_ascii_isdigit(name[0]) && !name[1] ? variant_of_gomocup(*name - '0') : VARIANT_UNKNOWN;
    Rules *rules = &builder->record.game.rules;

    if (numbered != VARIANT_UNKNOWN)
        rules->variant = numbered;
    else if (mentions(words, renju) || strstr(words, " rif "))
        rules->variant = VARIANT_RENJU;
    else if (strstr(words, " caro "))
        rules->variant = VARIANT_CARO;
    else if (mentions(words, exact))
        rules->variant = VARIANT_EXACT;
    if (strstr(words, "taraguchi 10") || strstr(words, "taraguchi10"))
        rules->opening = OPENING_TARAGUCHI10;
    else if (strstr(words, "soosyrv 8") || strstr(words, "soosyrv8"))
        rules->opening = OPENING_SOOSYRV8;
}

void builder_set_date(Builder *builder, const char *text)
{
    const char *first = text + strcspn(text, G_CSET_DIGITS);
    /* As in 25.04.2024. With slashes the day and the month could be in either order. */
    const bool day_first =
        strspn(first, G_CSET_DIGITS) <= 2 && first[strspn(first, G_CSET_DIGITS)] == '.';
    int parts[3] = {0};

    for (int step = 0; step < 3; step++) {
        const int i = day_first ? 2 - step : step;

        text += strcspn(text, G_CSET_DIGITS);
        for (int digits = 0; digits < (i == 0 ? 4 : 2) && g_ascii_isdigit(*text); digits++)
            parts[i] = parts[i] * 10 + *text++ - '0';
    }
    g_autoptr(GDateTime) date =
        parts[0] < 1000 ? NULL : g_date_time_new_utc(parts[0], parts[1], parts[2], 0, 0, 0);
    builder->record.started = date ? g_date_time_to_unix(date) * 1000 : MILLIS_NEVER;
}

char *builder_words(const Summary *game)
{
    return g_strdup(phrase_setup(&game->rules, &game->control).text);
}

bool builder_pass_on(Builder *builder, FoundGame *game)
{
    const Lang lang = builder->reading->lang;
    const char *const warnings[] = {
        game->warning, builder->warning ? i18n(lang, builder->warning) : NULL,
        builder->file_warning ? i18n(lang, builder->file_warning) : NULL};
    g_autoptr(GString) all = g_string_new(NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(warnings); i++)
        if (warnings[i])
            g_string_append_printf(all, "%s%s", all->len > 0 ? "; " : "", warnings[i]);
    builder->file_warning = NULL;
    builder->games++;
    game->warning = all->len > 0 ? all->str : NULL;
    const bool goes_on = builder->reading->found(builder->reading->context, game);
    game->warning = warnings[0];
    return goes_on;
}
