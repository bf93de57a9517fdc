// The ladder of levels: a win suggests the next, and a second loss in a row the one before.

import { other } from "./game.js";
import { keepProgress, progress } from "./storage.js";

export const LADDER_STEPS = 12;
/** @type {Record<string, number>} The step that is about as strong. */
const NAMED = { random: 0, easy: 2, medium: 6, strong: 10, hard: LADDER_STEPS };

/**
 * @param {State} state
 * @returns {number} The opponent's step, if it is a whole game of five or more in a row that someone has won; or 0.
 */
function stepOf({ you, players, rules, result, from_setup: fromSetup }) {
  const opponent = you && players[other(you)];
  const counts = opponent?.replaced_at === undefined && !fromSetup && rules.k >= 5 && rules.variant !== "misere";
  return counts && opponent?.computer && result?.winner ? (NAMED[opponent.computer] ?? Number(opponent.computer)) : 0;
}

/** @param {State} state It has just ended. */
export function noteResult(state) {
  const [step, won] = [stepOf(state), state.result?.winner === state.you];
  const { level, losses, results } = progress();
  if (state.puzzle) keepProgress({ skill: state.puzzle.skill });
  if (!step) return;
  results[step] ??= [0, 0];
  results[step][won ? 0 : 1]++;
  keepProgress({ results });
  // A win below the suggested level, or a loss above it, says nothing new.
  if (won ? step < level : step > level) return;
  const change = won ? 1 : -losses;
  keepProgress({ level: Math.min(Math.max(step + change, 1), LADDER_STEPS), losses: change === 0 ? 1 : 0 });
}

/**
 * @param {State} state
 * @returns {string} The level to play after this game, if that is another.
 */
export function nextLevel(state) {
  const { level } = progress();
  return stepOf(state) && stepOf(state) !== level ? String(level) : "";
}
