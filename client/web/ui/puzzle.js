// A puzzle's words and buttons, in place of a game's.

import { analyse } from "../state/router.js";
import { button } from "./controls.js";
import { t } from "./i18n.js";
import { cellName, sideName } from "./words.js";

/** @import { Game } from "../state/game.js" */
/** @import { Session } from "../state/session.js" */

/**
 * @param {Game} game
 * @param {NonNullable<State["puzzle"]>} puzzle
 * @returns {[headline: string, detail: string]}
 */
export function describePuzzle({ state, hint }, { moves, moves_left: left }) {
  const { rules, result, you } = state;
  const task = left > 1 ? t("Force five in a row in %s moves.", left) : t("Make five in a row.");
  if (result?.reason === "line") return [t("Solved!"), ""];
  if (result) return [t("Not that one"), t("That move does not win in time.")];
  const headline =
    left === moves
      ? t("%s to move and win", sideName(rules, you ?? "x"))
      : state.turn === you
        ? t("Right. Go on.")
        : "…";
  return [headline, hint ? t("Hint: %s.", cellName(rules, hint)) : task];
}

/**
 * @param {Session} session
 * @param {Game} game
 * @param {NonNullable<State["puzzle"]>} puzzle
 */
export function puzzleButtons(session, game, puzzle) {
  const { result } = game.state;
  const isSolved = result?.reason === "line";
  const free = { disabled: session.asking || game.detached };
  const showSolution = async () => {
    const reply = await session.act({ type: "solution" });
    if (reply?.type === "analysis") analyse(game, game.setup, { line: reply.lines[0].moves });
  };
  const next = () => session.act({ type: "puzzle", skill: puzzle.skill });
  return [
    result
      ? button(t("Try again"), () => session.act({ type: "rematch" }), isSolved ? "" : "primary", free)
      : button(t("Hint"), () => session.act({ type: "hint" }), "", { disabled: free.disabled || !game.may("hint") }),
    button(t("Solution"), showSolution, "", { disabled: free.disabled || game.needsRecord }),
    button(t("Next puzzle"), next, isSolved ? "primary" : "", free),
  ];
}
