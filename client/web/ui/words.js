// The words for the parts of a game.

import { other } from "../state/game.js";
import { LADDER_STEPS } from "../state/ladder.js";
import { t } from "./i18n.js";

/** @param {Rules} rules Small games have marks in cells, and the others stones on lines. */
export const usesStones = (rules) => rules.k >= 5 || Math.max(rules.rows, rules.cols) > 9;
/** @param {number} col */
export const columnName = (col) => String.fromCharCode(96 + col);

/**
 * @param {Rules} rules
 * @param {Move} cell
 */
export function cellName(rules, cell) {
  return cell ? columnName(cell[1]) + (rules.rows + 1 - cell[0]) : t("pass");
}

/** @param {number} index Of one among the alternatives for a move. */
export const branchName = (index) => (index < 26 ? String.fromCharCode(65 + index) : String(index + 1));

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
  ...Object.fromEntries(Array.from({ length: LADDER_STEPS }, (_, index) => [index + 1, t("level %s", index + 1)])),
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
  caro: t("caro"),
  caro_long: t("caro, six wins too"),
});

/** @returns {Record<string, {name: string, about: string, variant?: string}>} */
export const openings = () => ({
  free: { name: t("free"), about: "" },
  swap2: {
    name: t("swap2"),
    about: t("One player places three stones. The other takes a side, or adds two stones and lets the first choose."),
  },
  swap: { name: t("swap"), about: t("One player places three stones, and the other takes a side.") },
  pro: { name: t("pro"), about: t("Black begins in the centre, and plays next outside the central 5×5 square.") },
  long_pro: {
    name: t("long pro"),
    about: t("Black begins in the centre, and plays next outside the central 7×7 square."),
  },
  taraguchi10: {
    name: t("Taraguchi-10"),
    about: t("An opening of renju competitions. The page guides you through each step."),
    variant: "renju",
  },
  soosyrv8: {
    name: t("Soosyrv-8"),
    about: t("An opening of renju competitions. The page guides you through each step."),
    variant: "renju",
  },
});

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
 * @param {number} [turnMs] Of a correspondence game.
 */
export function rulesName(rules, control, rated, turnMs) {
  const name = gameName(rules);
  const implied = rules.variant === "freestyle" || name.startsWith(t("Renju"));
  const clock = control && `${+(control.base_ms / 60000).toFixed(2)}+${control.increment_ms / 1000}`;
  const parts = [
    name,
    !implied && (variantNames()[rules.variant] ?? rules.variant),
    rules.opening && rules.opening !== "free" && (openings()[rules.opening]?.name ?? rules.opening),
    clock,
    turnMs && t("%s a move", longTime(turnMs)),
    rated && t("rated"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {number} ms Such as "3 days" or "2 days 5 hours". */
export function longTime(ms) {
  const minutes = Math.round(ms / 60000);
  const hours = minutes < 600 ? Math.floor(minutes / 60) : Math.round(minutes / 60);
  const parts = { day: Math.floor(hours / 24), hour: hours % 24, minute: minutes < 600 ? minutes % 60 : 0 };
  const format = (/** @type {[string, number]} */ [unit, count]) =>
    count.toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "long" });
  const named = Object.entries(parts).filter(([, count]) => count > 0);
  return named.length > 0 ? named.map(format).join(" ") : format(["second", Math.ceil(ms / 1000)]);
}

/** @param {Rules} rules */
export function aim({ k, variant }) {
  if (variant === "misere") return t("Whoever makes %s in a row loses.", k);
  if (variant === "renju") return t("Five in a row wins. Black may not make two threes, two fours or six at once.");
  if (variant === "caro") return t("Exactly five in a row wins, unless both ends are blocked by the opponent.");
  if (variant === "caro_long")
    return t("Five in a row wins, unless both ends are blocked by the opponent. Six or more always win.");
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
    return [
      t("Draw"),
      { full: t("The board is full."), agreed: t("Both agreed."), passed: t("Both passed.") }[result.reason] ?? "",
    ];
  const nameOf = (/** @type {Side} */ side) => (unsettled ? playerName(players[side]) : sideName(rules, side));
  const [winner, loser] = [nameOf(result.winner), nameOf(other(result.winner))];
  /** @type {Record<string, string>} */
  const forfeits = {
    crash: t("%s forfeited: the program stopped.", loser),
    timeout: t("%s forfeited: the program did not move in time.", loser),
    illegal: t("%s forfeited: the program made an illegal move.", loser),
    output: t("%s forfeited: the program printed too much.", loser),
    removed: t("%s was removed from the tournament.", loser),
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

export const outcomeNames = () => ({
  won: t("Won"),
  lost: t("Lost"),
  drawn: t("Draw"),
  aborted: t("Called off"),
  over: t("Over"),
});
