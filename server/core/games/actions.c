#include "server/core/games/actions.h"

#include "common/base/i18n.h"

#define ALLOWED ((Denial){0})

static Denial check_running(const Game *game, Side side G_GNUC_UNUSED)
{
    return game_is_playing(game) ? ALLOWED : (Denial){ERROR_GAME_OVER, N_("the game is over")};
}

static Denial check_draw(const Game *game, Side side)
{
    return game->stored.puzzle ? (Denial){ERROR_NOT_ALLOWED, N_("a puzzle has no draw")}
                               : check_running(game, side);
}

static Denial check_turn(const Game *game, Side side)
{
    return !game_is_playing(game) || game_turn(game) == side
               ? check_running(game, side)
               : (Denial){ERROR_NOT_YOUR_TURN, N_("it is not your turn")};
}

static StepKind step_of(const Game *game)
{
    return game->stored.board->step->kind;
}

static Denial check_move(const Game *game, Side side)
{
    const Denial denial = check_turn(game, side);

    if (denial.sentence || step_takes_cell(step_of(game)))
        return denial;
    return (Denial){ERROR_NOT_ALLOWED, step_of(game) == STEP_CHOOSE
                                           ? N_("choose first, as with: choose x")
                                           : N_("declare a number first, as with: declare 4")};
}

static Denial check_choose(const Game *game, Side side)
{
    return !game_is_playing(game) || step_of(game) == STEP_CHOOSE
               ? check_turn(game, side)
               : (Denial){ERROR_NOT_ALLOWED, N_("there is nothing to choose now")};
}

static Denial check_declare(const Game *game, Side side)
{
    return !game_is_playing(game) || step_of(game) == STEP_DECLARE
               ? check_turn(game, side)
               : (Denial){ERROR_NOT_ALLOWED, N_("there is nothing to declare now")};
}

static Denial check_pass(const Game *game, Side side)
{
    const Board *board = game->stored.board;

    if (!game_is_playing(game) || board_can_play(board, CELL_PASS))
        return check_turn(game, side);
    return (Denial){
        ERROR_NOT_ALLOWED,
        rules_opening(&board->rules)->passes_from && board_is_free(board)
            ? N_("this game has had too many passes")
            : N_("you can pass only after the sixth stone of a Taraguchi or Soosyrv opening")};
}

bool actions_accepts(const Game *game, Side side, OfferKind kind)
{
    return game->offer.kind == kind && offer_awaits(&game->offer, side);
}

int actions_takeback_ply(const Game *game, Side side)
{
    return board_takeback_ply(game->stored.board,
                              actions_accepts(game, side, OFFER_TAKEBACK) ? game->offer.by : side);
}

static Denial check_takeback(const Game *game, Side side)
{
    if (!game_is_playing(game))
        return check_running(game, side);
    if (game->stored.rated || game->stored.tournament || game->stored.puzzle)
        return (Denial){ERROR_NOT_ALLOWED, N_("no move is taken back in this game")};
    if (actions_takeback_ply(game, side) < 0)
        return (Denial){ERROR_NOT_ALLOWED,
                        N_("you have no move to take back; those of a setup or an opening stay")};
    if (game->stored.log.count >= GAME_LOG_MAX - PLIES_MAX)
        return (Denial){ERROR_NOT_ALLOWED, N_("this game has had too many takebacks")};
    return ALLOWED;
}

static Denial check_rematch(const Game *game, Side side)
{
    if (game_is_playing(game))
        return (Denial){ERROR_NOT_ALLOWED, N_("the game is not over yet")};
    if (game->stored.tournament)
        return (Denial){ERROR_NOT_ALLOWED, N_("a tournament starts its games by itself")};
    if (game_has_two_people(game) && !game->peers[side_other(side)])
        return (Denial){ERROR_NOT_ALLOWED, N_("your opponent has gone")};
    return ALLOWED;
}

static Denial check_decline(const Game *game, Side side)
{
    return offer_awaits(&game->offer, side)
               ? ALLOWED
               : (Denial){ERROR_NO_OFFER, N_("there is no offer to decline")};
}

static Denial check_hint(const Game *game, Side side)
{
    if (game_has_two_people(game) || check_turn(game, side).sentence)
        return (Denial){ERROR_NOT_ALLOWED,
                        N_("hints are for your turn in a game against the computer")};
    return check_move(game, side);
}

Denial actions_check(const Game *game, Side side, Action action)
{
    static Denial (*const checks[ACTIONS])(const Game *game, Side side) = {
        [ACTION_MOVE] = check_move,         [ACTION_CHOOSE] = check_choose,
        [ACTION_DECLARE] = check_declare,   [ACTION_PASS] = check_pass,
        [ACTION_RESIGN] = check_running,    [ACTION_DRAW] = check_draw,
        [ACTION_TAKEBACK] = check_takeback, [ACTION_REMATCH] = check_rematch,
        [ACTION_DECLINE] = check_decline,   [ACTION_HINT] = check_hint,
    };

    return side == SIDE_NONE ? (Denial){ERROR_NOT_ALLOWED, N_("you are only watching this game")}
                             : checks[action](game, side);
}

ActionSet actions_allowed(const Game *game, Side side)
{
    unsigned allowed = 0;

    for (Action action = 0; action < ACTIONS; action++)
        allowed |= actions_check(game, side, action).sentence ? 0 : 1U << action;
    return (ActionSet)allowed;
}
