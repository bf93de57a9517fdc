#include "client/base/model.h"

#include <string.h>

#include "client/base/locale.h"
#include "common/render/phrase.h"

enum { CHAT_LINES_MAX = 100, LETTERS_FROM_SIZE = 13 };

void model_init(Model *model, const Options *options)
{
    *model = (Model){.options = options,
                     .you = SIDE_NONE,
                     .hint = CELL_NONE,
                     .sending = CELL_NONE,
                     .has_notation = options->has_notation,
                     .notation = options->notation};
}

void model_clear(Model *model)
{
    g_queue_clear_full(&model->chat, g_free);
}

TextWriter model_writer(const Model *model, GString *out)
{
    return (TextWriter){out,
                        locale_lang(),
                        {model->options->marks[SIDE_X], model->options->marks[SIDE_O]},
                        model->hot_seat ? SIDE_NONE : model->you,
                        model->notation,
                        .for_both = model->hot_seat};
}

static void add_chat(Model *model, const Chat *chat)
{
    const TextWriter writer = model_writer(model, g_string_new(NULL));

    phrase_chat(&writer, chat);
    g_queue_push_tail(&model->chat, g_string_free(writer.out, FALSE));
    if (model->chat.length > CHAT_LINES_MAX)
        g_free(g_queue_pop_head(&model->chat));
}

static void take_state(Model *model, const State *state, Side you)
{
    if (model->place != PLACE_GAME)
        model_clear(model);
    if (state->game.seq != model->state.game.seq || state->event == EVENT_START)
        model->hint = CELL_NONE;
    if (state->game.status != STATUS_OVER)
        model->next_level = 0;
    model->place = PLACE_GAME;
    model->state = *state;
    model->you = model->hot_seat ? (state->turn == SIDE_NONE ? SIDE_X : state->turn) : you;
    model->as_of = millis_steady();
}

void model_drop_challenge(Model *model, const char *game)
{
    Self *self = &model->self;
    int kept = 0;

    for (int i = 0; i < self->challenge_count; i++)
        if (strcmp(self->challenges[i].game.id, game) != 0)
            self->challenges[kept++] = self->challenges[i];
    self->challenge_count = kept;
    if (strcmp(self->game.id, game) == 0)
        *self->game.id = '\0';
}

static void follow_self(Model *model, const Message *message)
{
    Self *self = &model->self;

    if (message->type == MESSAGE_ACCOUNT) {
        *self = (Self){.game = message->account.games[MAX(message->account.game_count - 1, 0)]};
        g_strlcpy(self->name, message->account.person.name, sizeof self->name);
    } else if (message->type == MESSAGE_CHALLENGE) {
        memmove(self->challenges + 1, self->challenges,
                sizeof self->challenges - sizeof(Challenge));
        self->challenges[0] = message->challenge;
        self->challenge_count = MIN(self->challenge_count + 1, CHALLENGES_SHOWN);
    } else if (message->type == MESSAGE_CHALLENGE_OVER || message->type == MESSAGE_STATE) {
        model_drop_challenge(model, message->type == MESSAGE_STATE
                                        ? message->state.game.id
                                        : message->challenge_over.game.id);
    }
}

void model_apply(Model *model, const Message *message, Side you)
{
    follow_self(model, message);
    if (message->type == MESSAGE_STATE) {
        take_state(model, &message->state, you);
    } else if (message->type == MESSAGE_WAITING) {
        model->place = PLACE_WAITING;
        model->waiting = message->waiting;
        model->as_of = millis_steady();
    } else if (message->type == MESSAGE_CHAT) {
        add_chat(model, &message->chat);
    } else if (message->type == MESSAGE_HINT && model->place == PLACE_GAME) {
        model->hint =
            rules_cell(&model->state.game.rules, message->hint.spot.row, message->hint.spot.col);
    }
}

bool model_is_halted(const Model *model)
{
    return model->paused || model->cut_off;
}

static void set_halt(Model *model, bool *cause, bool holds)
{
    const bool was_halted = model_is_halted(model);

    *cause = holds;
    if (!was_halted)
        model->halted_at = millis_steady();
    else if (!model_is_halted(model))
        model->as_of += millis_steady() - MAX(model->halted_at, model->as_of);
}

void model_set_paused(Model *model, bool paused)
{
    set_halt(model, &model->paused, paused);
}

void model_set_cut_off(Model *model, bool cut_off)
{
    set_halt(model, &model->cut_off, cut_off);
}

void model_show_record(Model *model, const Record *record, int ply)
{
    State *state = &model->state;
    const bool at_end = ply == record->game.ply;

    *state = (State){
        .game = record->game,
        .event = EVENT_MOVE,
        .deadline_ms = MILLIS_NEVER,
        .offer = NO_OFFER,
        .due = NOTHING_DUE,
        .stone = record_stone_at(record, ply),
        .result = at_end ? record->result : (Result){.reason = REASON_NONE, .winner = SIDE_NONE},
    };
    state->game.ply = ply;
    state->game.status = at_end ? record->game.status : STATUS_PLAYING;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        state->game.players[side].connected = true;
    g_autoptr(Board) board = record_board(record, ply);
    state->last = board_last(board);
    state->forbidden_count =
        state->game.status == STATUS_PLAYING ? board_forbidden(board, state->forbidden) : -1;
    memcpy(state->marks, board->marks, (size_t)rules_cell_count(&board->rules));
    state->turn = state->game.status == STATUS_PLAYING ? board_turn(board) : SIDE_NONE;
    model->you = SIDE_NONE;
}

static Millis count_down(const Model *model, Millis left)
{
    const Millis passed =
        MAX((model_is_halted(model) ? model->halted_at : millis_steady()) - model->as_of, 0);

    return left == MILLIS_NEVER ? left : MAX(left - passed, 0);
}

State model_state_now(const Model *model)
{
    State state = model->state;
    const Side turn = state.turn;

    if (turn != SIDE_NONE && state.timed && state.clock_running)
        state.clock_ms[turn] = count_down(model, state.clock_ms[turn]);
    state.deadline_ms = count_down(model, state.deadline_ms);
    return state;
}

Millis model_next_second(Millis left)
{
    return left == MILLIS_NEVER || left == 0 ? MILLIS_NEVER
                                             : millis_steady() + (left - 1) % 1000 + 1;
}

Millis model_fill_left(const Model *model)
{
    return count_down(model, model->waiting.fill_ms);
}

Notation model_notation_for(const Model *model, const Rules *rules)
{
    if (model->has_notation)
        return model->notation;
    return MAX(rules->rows, rules->cols) >= LETTERS_FROM_SIZE ? NOTATION_LETTERS : NOTATION_NUMBERS;
}

bool model_has_tally(const Model *model)
{
    return model_is_seated(model) && !*model->state.game.tournament && !model_in_puzzle(model) &&
           model->tally.games + model_is_running(model) > 1;
}

double model_points(const Model *model, Side side)
{
    return model->tally.halves[side != model->tally.own] / 2.0;
}

bool model_is_running(const Model *model)
{
    return model->place == PLACE_GAME && model->state.game.status == STATUS_PLAYING;
}

bool model_is_over(const Model *model)
{
    return model->place == PLACE_GAME && !model_is_running(model);
}

bool model_is_seated(const Model *model)
{
    return model->place == PLACE_GAME && model->you != SIDE_NONE;
}

bool model_is_playing(const Model *model)
{
    return model_is_running(model) && model_is_seated(model);
}

bool model_is_my_turn(const Model *model)
{
    return model_is_running(model) && model->state.turn == model->you;
}

/* At one keyboard, it is the one who has just moved who takes back. */
ActionSet model_actions(const Model *model)
{
    const ActionSet *actions = model->state.actions;
    const unsigned others = model->hot_seat ? 1U << ACTION_TAKEBACK : 0;

    if (!model_is_seated(model))
        return 0;
    return (ActionSet)((actions[model->you] & ~others) |
                       (actions[side_other(model->you)] & others));
}

bool model_may(const Model *model, Action action)
{
    return model_actions(model) >> action & 1;
}

bool model_has_own_offer(const Model *model)
{
    return model_is_seated(model) && model->state.offer.by == model->you;
}

bool model_against_computer(const Model *model)
{
    return model_is_seated(model) &&
           model->state.game.players[side_other(model->you)].computer != LEVEL_NONE;
}

bool model_in_puzzle(const Model *model)
{
    return model_is_seated(model) && model->state.puzzle.number > 0;
}

bool model_corresponds(const Model *model)
{
    return model->place == PLACE_WAITING
               ? model->waiting.turn_ms > 0
               : model_is_seated(model) && model->state.game.control.turn_ms > 0;
}
