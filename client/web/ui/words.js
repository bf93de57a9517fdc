// The words for the parts of a game.

import { other } from "../state/game.js";
import { t } from "./i18n.js";

/** @param {Rules} rules Small games have marks in cells, and the others stones on lines. */
export const usesStones = (rules) => rules.k >= 5 || Math.max(rules.rows, rules.cols) > 9;
/** @param {number} col */
export const columnName = (col) => String.fromCharCode(96 + col);

/**
 * @param {Rules} rules
 * @param {Cell} cell
 */
export function cellName(rules, [row, col]) {
  return columnName(col) + (rules.rows + 1 - row);
}

/**
 * @param {Rules} rules
 * @param {Side} side
 */
export function sideName(rules, side) {
  if (!usesStones(rules)) return side.toUpperCase();
  return side === "x" ? t("Black") : t("White");
}

/** @returns {Record<string, string>} */
export const levelNames = () => ({
  random: t("random"),
  easy: t("easy"),
  medium: t("medium"),
  strong: t("strong"),
  hard: t("hard"),
});
/** @returns {Record<string, string>} */
export const variantNames = () => ({
  freestyle: t("freestyle"),
  exact: t("exact"),
  misere: t("misere"),
  renju: t("renju"),
});

/** @returns {Record<string, {name: string, kMin: number}>} */
export const openings = () => ({ free: { name: t("free"), kMin: 3 }, swap2: { name: t("swap2"), kMin: 4 } });

/** @param {Named | null | undefined} player */
export function playerName(player) {
  if (player?.computer) return t("Computer (%s)", levelNames()[player.computer] ?? player.computer);
  return player?.name === "guest" && !player.account ? t("guest") : (player?.name ?? "");
}

/** @param {Rules} rules */
function gameName({ rows, cols, k, variant }) {
  if (rows === 3 && cols === 3) return t("Tic-tac-toe");
  if (k !== 5 || Math.min(rows, cols) < 9) return `${t("%s in a row", k)} ${rows}×${cols}`;
  return (variant === "renju" ? t("Renju") : t("Gomoku")) + (rows === 15 && cols === 15 ? "" : ` ${rows}×${cols}`);
}

/**
 * @param {Rules} rules
 * @param {Control | null} [control]
 * @param {boolean} [rated]
 */
export function rulesName(rules, control, rated) {
  const name = gameName(rules);
  const implied = rules.variant === "freestyle" || name.startsWith(t("Renju"));
  const clock = control && `${+(control.base_ms / 60000).toFixed(2)}+${control.increment_ms / 1000}`;
  const parts = [
    name,
    !implied && (variantNames()[rules.variant] ?? rules.variant),
    rules.opening && rules.opening !== "free" && (openings()[rules.opening]?.name ?? rules.opening),
    clock,
    rated && t("rated"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Rules} rules */
export function aim({ k, variant }) {
  if (variant === "misere") return t("Whoever makes %s in a row loses.", k);
  if (variant === "renju") return t("Five in a row wins. Black may not make two threes, two fours or six at once.");
  return variant === "exact" ? t("Exactly %s in a row wins.", k) : t("%s or more in a row wins.", k);
}

/** @param {number} ms With tenths in the last 20 seconds. */
export function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const two = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const whole = `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(seconds)}`;
  return ms < 20000 ? `${whole}.${Math.floor(ms / 100) % 10}` : whole;
}

/**
 * @param {State | GameRecord} game
 * @param {Side | undefined} you
 * @returns {[headline: string, cause: string]}
 */
export function resultText({ rules, result, players, unsettled }, you) {
  if (!result) return [t("No result"), ""];
  if (result.reason === "aborted") return [t("The game was called off."), ""];
  if (!result.winner && result.reason === "abandoned") return [t("Both lose"), t("Neither player came.")];
  if (!result.winner)
    return [t("Draw"), { full: t("The board is full."), agreed: t("Both agreed.") }[result.reason] ?? ""];
  const nameOf = (/** @type {Side} */ side) => (unsettled ? playerName(players[side]) : sideName(rules, side));
  const [winner, loser] = [nameOf(result.winner), nameOf(other(result.winner))];
  /** @type {Record<string, string>} */
  const forfeits = {
    crash: t("%s forfeited: the program stopped.", loser),
    timeout: t("%s forfeited: the program did not move in time.", loser),
    illegal: t("%s forfeited: the program made an illegal move.", loser),
    output: t("%s forfeited: the program printed too much.", loser),
  };
  /** @type {Record<string, string>} */
  const causes = {
    line: rules.variant === "misere" ? t("%s made a line, which loses.", loser) : t("%s made a line.", winner),
    resign: forfeits[result.forfeit ?? ""] ?? t("%s resigned.", loser),
    timeout: t("%s ran out of time.", loser),
    abandoned: t("%s was away for too long, and so lost by forfeit.", loser),
  };
  const headline = !you ? t("%s wins", winner) : you === result.winner ? t("You win") : t("You lose");
  return [headline, causes[result.reason] ?? ""];
}

/** @param {{rating?: number, provisional?: boolean}} rated */
export const ratingText = ({ rating, provisional }) => (rating ? `${rating}${provisional ? "?" : ""}` : "");
/** @param {number} change */
export const changeText = (change) => (change < 0 ? `−${-change}` : `+${change}`);
