#include "common/protocol/parse.h"

#include <math.h>
#include <string.h>

#include "common/base/text.h"

static bool fail_not_json(const JsonFault *fault, Failure *failure)
{
    if (fault->kind == JSON_NOT_UTF8)
        return fail_with(failure, ERROR_BAD_JSON,
                         "the line is not valid UTF-8, or holds a NUL byte");
    if (fault->kind == JSON_TOO_DEEP)
        return fail_with(failure, ERROR_BAD_JSON, "the JSON is nested deeper than %d",
                         JSON_DEPTH_MAX);
    return fail_with(failure, ERROR_BAD_JSON, "the line is not valid JSON, near byte %d",
                     fault->offset + 1);
}

static bool read_id(Parsed *parsed, Failure *failure)
{
    const cJSON *item = NULL;
    char digits[TEXT_INTEGER_SIZE];

    if (!fields_find(parsed->json, "id", &item, failure))
        return false;
    if (!item)
        return true;
    if (json_is_whole(item) && fabs(item->valuedouble) < 1e15) {
        parsed->id = g_strdup(text_from_integer(digits, (int64_t)item->valuedouble));
        return true;
    }
    const char *text = cJSON_GetStringValue(item);
    if (!text || strlen(text) > REQUEST_ID_BYTES_MAX || !g_utf8_validate(text, -1, NULL))
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "id must be an integer of up to 15 digits, or a string of up to %d bytes",
                         REQUEST_ID_BYTES_MAX);
    GString *id = g_string_new(NULL);
    json_print_text(id, text);
    parsed->id = g_string_free(id, FALSE);
    return true;
}

static bool fail_unknown(const char *word, bool expects_move, Failure *failure)
{
    if (expects_move)
        return fail_with(
            failure, ERROR_UNKNOWN_TYPE,
            "\"%s\" is neither a move, such as 2 3 or h8, nor a request; help lists them",
            failure_quote(word).text);
    return fail_with(failure, ERROR_UNKNOWN_TYPE, "there is no request \"%s\"; help lists them",
                     failure_quote(word).text);
}

bool parse_json(Parsed *parsed, const char *line, size_t length, Failure *failure)
{
    static const Field type_field[] = {{"type", field_string, .required = true}, {0}};
    const char *type = NULL;
    JsonFault fault;

    parsed->json = json_parse(line, length, &fault);
    if (!parsed->json)
        return fail_not_json(&fault, failure);
    if (!cJSON_IsObject(parsed->json))
        return fail_with(failure, ERROR_BAD_REQUEST, "a request must be a JSON object");
    if (!read_id(parsed, failure) ||
        !fields_read(parsed->json, type_field, &type, &(FieldSet){0}, failure))
        return false;
    parsed->spec = request_find(type, false);
    return parsed->spec ? request_read(parsed->spec, parsed->json, &parsed->request, failure)
                        : fail_unknown(type, false, failure);
}

/* Outside a running game, 1 and 0 mean what they do in the client's menu. */
static void read_menu_digit(TypedLine *typed)
{
    const char *command = strcmp(typed->words, "1") == 0   ? "play"
                          : strcmp(typed->words, "0") == 0 ? "quit"
                                                           : NULL;

    if (!command || strcmp(typed->word, "move") != 0)
        return;
    typed_clear(typed);
    typed_split(typed, command, strlen(command));
}

static bool read_words(Parsed *parsed, TypedLine *typed, const Rules *rules, Failure *failure)
{
    const RequestSpec *spec = parsed->spec;

    if (spec->fields && spec->fields->required && !*typed->rest)
        return fail_with(failure, ERROR_BAD_REQUEST, "that is typed as: %s", spec->usage);
    typed->rules = rules;
    typed->fields = spec->fields;
    parsed->json = cJSON_CreateObject();
    return spec->syntax(typed, parsed->json, failure) &&
           request_read(spec, parsed->json, &parsed->request, failure);
}

bool parse_typed(Parsed *parsed, const char *line, size_t length, const TypedContext *context,
                 Failure *failure)
{
    g_auto(TypedLine) typed = {0};

    if (!g_utf8_validate_len(line, length, NULL))
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "the line is not valid UTF-8, or holds a NUL byte");
    typed_split(&typed, line, length);
    if (!context->running)
        read_menu_digit(&typed);
    parsed->spec = request_find(typed.word, true);
    return parsed->spec ? read_words(parsed, &typed, context->rules, failure)
                        : fail_unknown(typed.word, context->own_turn, failure);
}

void parsed_clear(Parsed *parsed)
{
    g_clear_pointer(&parsed->json, cJSON_Delete);
    g_clear_pointer(&parsed->id, g_free);
}

bool parse_spot(const char *line, const Rules *rules, Spot *spot, Notation *notation,
                Failure *failure)
{
    g_auto(Parsed) parsed = {.spec = request_find("move", false)};
    g_auto(TypedLine) typed = {0};

    typed_split(&typed, line, strlen(line));
    if (strcmp(typed.word, "move") != 0)
        return typed_refuse(failure, typed.word);
    if (!read_words(&parsed, &typed, rules, failure))
        return false;
    *notation = parsed.request.notation;
    *spot = (Spot){parsed.request.row, parsed.request.col};
    return true;
}
