#include "client/screen/entry.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/net/requests.h"
#include "common/base/text.h"
#include "common/protocol/parse.h"
#include "common/render/phrase.h"

/* A terminal that does not mark pastes sends the next lines of one within this time. */
enum { BURST_MS = 300 };

void entry_init(Entry *entry)
{
    *entry = (Entry){.line = g_string_new(NULL), .chat = g_string_new(NULL)};
}

void entry_clear(Entry *entry)
{
    g_string_free(entry->line, TRUE);
    g_string_free(entry->chat, TRUE);
}

static const char *after_key(const Entry *entry)
{
    return g_utf8_next_char(entry->line->str);
}

/* The key that the line stands for, or is on the way to. */
static const Binding *pending_key(const Entry *entry, const Model *model, bool whole)
{
    const Binding *binding = entry->binding;

    if (entry->line->len == 0 || !binding || !keys_works(binding, model))
        return NULL;
    g_autofree char *rest = text_fold(after_key(entry));
    g_autofree char *all = text_fold(entry->line->str);
    if (binding->confirmation == CONFIRM_YES)
        return (whole ? strcmp(rest, "y") == 0 || strcmp(rest, "yes") == 0
                      : g_str_has_prefix("yes", rest) || g_str_has_prefix("no", rest))
                   ? binding
                   : NULL;
    return !*rest || strcmp(all, "yes") == 0 || strcmp(all, "no") == 0 ? binding : NULL;
}

static void refuse(Entry *entry, Screen *screen)
{
    const bool can_talk = keys_find(screen->model, 't') != NULL;

    frame_notice(screen, STYLE_ALERT,
                 can_talk
                     ? tr("That is neither a cell, such as 2 3 or h8, nor a key listed below. To "
                          "chat, press t.")
                     : tr("That is neither a cell, such as 2 3 or h8, nor a key listed below."));
    g_string_assign(entry->chat, entry->line->str);
    entry->deaf_until = millis_steady() + BURST_MS;
}

static bool read_cell(const Model *model, const char *line, Spot *spot, Notation *notation)
{
    return model->place == PLACE_GAME &&
           parse_spot(line, &model->state.game.rules, spot, notation, &(Failure){0});
}

static bool take_cell(const Screen *screen, const char *line, Spot *spot)
{
    Notation notation = NOTATION_NUMBERS;

    if (!read_cell(screen->model, line, spot, &notation))
        return false;
    session_note_notation(screen->session, notation);
    return true;
}

/* The cell that a line names, if it is on the board; else CELL_NONE. */
static Cell cell_of(const Model *model, const char *line)
{
    Notation notation = NOTATION_NUMBERS;
    Spot spot;

    return (Cell)(read_cell(model, line, &spot, &notation)
                      ? rules_cell(&model->state.game.rules, spot.row, spot.col)
                      : CELL_NONE);
}

static EntryResult submit(Entry *entry, Screen *screen)
{
    const Model *model = screen->model;
    EntryResult result = {ENTRY_KEY, .binding = pending_key(entry, model, true)};

    if (result.binding)
        return result;
    if (take_cell(screen, entry->line->str, &result.spot))
        return (EntryResult){ENTRY_CELL, .spot = result.spot};
    /* A question that gets no yes is just dropped. */
    if (!pending_key(entry, model, false))
        refuse(entry, screen);
    return (EntryResult){.kind = ENTRY_NOTHING};
}

static EntryResult take_chat(Entry *entry, const Screen *screen, Input input)
{
    frame_edit(entry->chat, input, CHAT_MAX);
    if (input.kind == INPUT_ENTER && entry->chat->len > 0) {
        session_say(screen->session, entry->chat->str);
        entry->deaf_until = terminal_has_input() ? millis_steady() + BURST_MS : 0;
    }
    if (input.kind == INPUT_ENTER || input.kind == INPUT_ESCAPE) {
        entry->talking = false;
        g_string_truncate(entry->chat, 0);
    }
    return (EntryResult){.kind = ENTRY_NOTHING};
}

static EntryResult take_first(Entry *entry, const Screen *screen, Input input)
{
    if (input.kind != INPUT_CHARACTER)
        return (EntryResult){.kind = ENTRY_UNUSED};
    entry->binding = input.character == 'T' && keys_have_column_t(screen->model)
                         ? NULL
                         : keys_find(screen->model, terminal_fold(input.character));
    if (entry->binding && entry->binding->confirmation == CONFIRM_NOTHING)
        return (EntryResult){ENTRY_KEY, .binding = entry->binding};
    if (!g_unichar_isspace(input.character))
        frame_edit(entry->line, input, CHAT_MAX);
    return (EntryResult){.kind = ENTRY_NOTHING};
}

/* An arrow drops a stray key, but not a word: there it is more likely meant for a typo. */
static EntryResult take_more(Entry *entry, Screen *screen, Input input)
{
    const bool points = input.kind == INPUT_CLICK ||
                        (input.kind >= INPUT_UP && input.kind <= INPUT_RIGHT && !*after_key(entry));
    const EntryResult result = input.kind == INPUT_ENTER
                                   ? submit(entry, screen)
                                   : (EntryResult){.kind = points ? ENTRY_UNUSED : ENTRY_NOTHING};

    frame_edit(entry->line, input, CHAT_MAX);
    if (points || input.kind == INPUT_ENTER || input.kind == INPUT_ESCAPE)
        g_string_truncate(entry->line, 0);
    return result;
}

EntryResult entry_take(Entry *entry, Screen *screen, Input input)
{
    const EntryResult nothing = {.kind = ENTRY_NOTHING};

    if (input.kind == INPUT_NONE || input.kind == INPUT_OTHER)
        return nothing;
    if (input.kind == INPUT_ESCAPE)
        entry->deaf_until = 0;
    if (millis_steady() < entry->deaf_until &&
        (input.kind == INPUT_CHARACTER || input.kind == INPUT_ENTER)) {
        entry->deaf_until = millis_steady() + BURST_MS;
        frame_notice(screen, STYLE_ALERT,
                     tr("That is neither a cell, such as 2 3 or h8, nor a key listed below."));
        return nothing;
    }
    if (input.kind == INPUT_PASTE && !entry->talking) {
        g_string_truncate(entry->line, 0);
        entry->talking = keys_find(screen->model, 't') != NULL;
        if (!entry->talking)
            return nothing;
    }
    if (entry->talking)
        return take_chat(entry, screen, input);
    return entry->line->len == 0 ? take_first(entry, screen, input)
                                 : take_more(entry, screen, input);
}

/* What Enter would do, as a new string. */
static char *meaning_of(const Entry *entry, const Screen *screen, const Binding *binding)
{
    const Model *model = screen->model;
    const Cell cell = (Cell)(entry->talking ? CELL_NONE : cell_of(model, entry->line->str));

    if (cell != CELL_NONE && model_is_my_turn(model))
        return g_strdup_printf(tr("play %s"),
                               phrase_cell(&screen->writer, &model->state.game.rules, cell).text);
    if (entry->talking || !binding || binding->question)
        return g_strdup(entry->talking ? tr("send") : tr("done"));
    g_autofree char *label = keys_label(model, binding);
    return g_strdup(strchr(label, ' ') + 1);
}

void entry_finish(const Entry *entry, const Screen *screen)
{
    const Binding *binding = pending_key(entry, screen->model, false);
    g_autofree char *keys = keys_list(screen->model);
    g_autofree char *meaning = meaning_of(entry, screen, binding);

    if (entry->talking)
        frame_finish_with_line(screen, tr("Say:"), entry->chat->str, meaning);
    else if (binding && binding->question)
        frame_finish_with_line(screen, tr(binding->question), after_key(entry), meaning);
    else if (entry->line->len > 0)
        frame_finish_with_line(screen, ">", entry->line->str, meaning);
    else
        frame_finish(screen, keys);
}
