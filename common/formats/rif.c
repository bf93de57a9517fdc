#include "common/formats/rif.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/formats/move_list.h"
#include "common/protocol/failure.h"

struct Rif {
    Builder *builder;
    GMarkupParseContext *parser;
    GHashTable *rows; /* by element and id, as in "player 7": a name, or a tournament's first day */
    bool in_game;
    bool stopped;
    GError *fault; /* of a game, not of the XML */
};

typedef struct {
    const char **names;
    const char **values;
} Attributes;

/* Empty if it is missing. */
static const char *attribute(Attributes attributes, const char *name)
{
    const int index = vocabulary_find(attributes.names, name, -1);

    return index < 0 ? "" : attributes.values[index];
}

static const char *look_up(const Rif *rif, const char *element, const char *id)
{
    g_autofree char *key = g_strjoin(" ", element, id, NULL);
    const char *text = g_hash_table_lookup(rif->rows, key);

    return text ? text : "";
}

/* The database is one of renju, apart from the rules that say gomoku. */
static void set_rule(Builder *builder, const char *name)
{
    g_autofree char *plain = text_fold(name);
    Rules *rules = &builder->record.game.rules;

    rules->variant = strstr(plain, "gomoku") ? VARIANT_EXACT : VARIANT_RENJU;
    builder->variant_is_guess = !*plain;
    if (rules->variant == VARIANT_RENJU && (strstr(plain, "taraguchi") || strstr(plain, "soosyrv")))
        builder_set_rule(builder, plain);
    else if (strstr(plain, "swap2") || strstr(plain, "swap 2"))
        rules->opening = OPENING_SWAP2;
    else if (g_regex_match_simple("\\bpro\\b", plain, 0, 0))
        rules->opening = strstr(plain, "long") ? OPENING_LONG_PRO : OPENING_PRO;
}

static void begin_game(Rif *rif, Attributes attributes)
{
    Builder *builder = rif->builder;
    g_autofree char *score_text = text_fold(attribute(attributes, "bresult"));
    double score = 0;

    builder_reset(builder);
    rif->in_game = true;
    set_rule(builder, look_up(rif, "rule", attribute(attributes, "rule")));
    builder_set_name(builder, SIDE_X, look_up(rif, "player", attribute(attributes, "black")));
    builder_set_name(builder, SIDE_O, look_up(rif, "player", attribute(attributes, "white")));
    builder_set_date(builder, look_up(rif, "tournament", attribute(attributes, "tournament")));
    if (text_to_decimal(score_text, &score))
        builder_set_winner(builder, score >= 1 ? SIDE_X : score > 0 ? SIDE_NONE : SIDE_O);
}

static void on_start(GMarkupParseContext *parser G_GNUC_UNUSED, const char *element,
                     const char **names, const char **values, gpointer argument,
                     GError **error G_GNUC_UNUSED)
{
    const Attributes attributes = {names, values};
    Rif *rif = argument;
    char *text = NULL;

    if (strcmp(element, "game") == 0)
        begin_game(rif, attributes);
    else if (strcmp(element, "player") == 0)
        text =
            g_strjoin(" ", attribute(attributes, "name"), attribute(attributes, "surname"), NULL);
    else if (strcmp(element, "rule") == 0)
        text = g_strdup(attribute(attributes, "name"));
    else if (strcmp(element, "tournament") == 0)
        text = g_strdup(attribute(attributes, "start"));
    if (text)
        g_hash_table_insert(rif->rows, g_strjoin(" ", element, attribute(attributes, "id"), NULL),
                            text);
}

static void on_text(GMarkupParseContext *parser, const char *text, gsize length, gpointer argument,
                    GError **error G_GNUC_UNUSED)
{
    Builder *builder = ((Rif *)argument)->builder;
    const char *element = g_markup_parse_context_get_element(parser);

    if (!((Rif *)argument)->in_game || !element)
        return;
    g_autofree char *whole = g_strndup(text, length);
    if (strcmp(element, "move") == 0) {
        g_autofree char *plain = text_fold(g_strdelimit(whole, "\n\t", ' '));

        if (move_list_add(builder, plain, GOMOKU_SIZE))
            builder->warning = N_("the moves are read up to a word that is no move");
    } else if (strcmp(element, "info") == 0) {
        const NodeId last = builder->at;

        builder->at = NODE_ROOT;
        builder_add_comment(builder, whole);
        builder->at = last;
    }
}

static void on_end(GMarkupParseContext *parser G_GNUC_UNUSED, const char *element,
                   gpointer argument, GError **error)
{
    Rif *rif = argument;

    if (strcmp(element, "game") != 0)
        return;
    rif->in_game = false;
    rif->stopped = !builder_finish(rif->builder, &rif->fault);
    /* Only an error stops the parser. */
    if (rif->stopped)
        problem(error, "stopped");
}

Rif *rif_new(Builder *builder)
{
    static const GMarkupParser handlers = {on_start, on_end, .text = on_text};
    Rif *rif = g_new(Rif, 1);

    *rif = (Rif){builder,
                 g_markup_parse_context_new(&handlers, G_MARKUP_TREAT_CDATA_AS_TEXT, rif, NULL),
                 .rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return rif;
}

void rif_free(Rif *rif)
{
    g_markup_parse_context_free(rif->parser);
    g_hash_table_unref(rif->rows);
    g_free(rif);
}

char *rif_encoding(const char *bytes, size_t length)
{
    g_autofree char *start = g_strndup(bytes, MIN(length, 200));
    g_auto(GStrv) parts = g_regex_split_simple("^\\s*<\\?xml[^>]*encoding\\s*=\\s*[\"']([\\w-]+)",
                                               start, G_REGEX_RAW, 0);

    return g_strdup(parts[0] ? parts[1] : NULL);
}

size_t rif_whole_length(const char *bytes, size_t length)
{
    const char *last = memrchr(bytes, '>', length);

    return last ? (size_t)(last + 1 - bytes) : 0;
}

bool rif_read(Rif *rif, const char *text, bool is_last, GError **error)
{
    g_autoptr(GError) cause = NULL;

    if (g_markup_parse_context_parse(rif->parser, text, -1, &cause) &&
        (!is_last || g_markup_parse_context_end_parse(rif->parser, &cause)))
        return true;
    if (rif->fault)
        g_propagate_error(error, g_steal_pointer(&rif->fault));
    if (rif->stopped)
        return false;
    g_autofree char *safe = text_safe(cause->message, FAILURE_SIZE);
    return problem(error, i18n(rif->builder->reading->lang, "its XML is damaged: %s"), safe);
}
