// An analysis board outside the page: its position in a link, and its tree as SGF.

import { rowsOfLine } from "../state/tree.js";
import { cellName, variantNames } from "../ui/words.js";

/** @import { Game } from "../state/game.js" */
/** @import { TreeNode } from "../state/tree.js" */

/** @type {Record<string, number>} What other gomoku programs call a variant. */
const GOMOCUP_RULES = { freestyle: 0, exact: 1, renju: 4, caro_long: 8, caro: 9 };

/**
 * @param {Position | undefined} position
 * @param {string} side
 * @returns {Cell[]}
 */
const stonesOf = (position, side) =>
  position?.board.flatMap((marks, row) =>
    [...marks].flatMap((mark, col) => (mark === side ? [/** @type {Cell} */ ([row + 1, col + 1])] : [])),
  ) ?? [];

/** @param {Rules} rules */
const wordsOf = ({ rows, cols, k, variant, opening }) => [`${rows}x${cols}x${k}`, variant, opening ?? []].flat();

/**
 * @param {Game} game
 * @returns {string} Such as ?analyse=15x15x5-renju&moves=h8i9.
 */
export function queryOf({ state: { rules }, start, moves, ply }) {
  const names = (/** @type {Move[]} */ cells) => cells.map((cell) => (cell ? cellName(rules, cell) : "-")).join("");
  const fields = {
    x: names(stonesOf(start, "x")),
    o: names(stonesOf(start, "o")),
    turn: start?.turn === "o" && "o",
    moves: names(moves.slice(0, ply)),
  };
  return [
    `?analyse=${wordsOf(rules).join("-")}`,
    ...Object.entries(fields).flatMap(([key, value]) => (value ? `${key}=${value}` : [])),
  ].join("&");
}

/**
 * @param {Rules} rules
 * @param {string | null} text
 * @returns {Move[] | undefined} Nothing if it has anything but cells of that board, and passes.
 */
function readCells({ rows, cols }, text) {
  const names = text?.toLowerCase().match(/[a-z]\d+|[^\s,]/g) ?? [];
  /** @type {Move[]} */
  const cells = names.map((name) =>
    name === "-" ? null : [rows + 1 - Number(name.slice(1)), name.charCodeAt(0) - 96],
  );
  return cells.every((cell) => !cell || (cell[0] >= 1 && cell[0] <= rows && cell[1] >= 1 && cell[1] <= cols))
    ? cells
    : undefined;
}

/**
 * @param {URLSearchParams} query
 * @returns {KeptStudy | undefined} Nothing if it is damaged. Whether its moves are legal is for the server to say.
 */
export function studyOfQuery(query) {
  const [size, variant = "freestyle", opening] = (query.get("analyse") || "15x15x5").toLowerCase().split("-");
  const [rows, cols, k] = size.split("x").map(Number);
  const rules = { rows, cols, k, variant, opening };
  if (![rows, cols, k].every((side) => Number.isInteger(side) && side >= 3 && side <= 25) || !variantNames()[variant])
    return undefined;
  const [x, o, moves] = ["x", "o", "moves"].map((key) => readCells(rules, query.get(key)));
  if (!x || !o || !moves) return undefined;
  const markAt = (/** @type {string} */ cell) =>
    x.map(String).includes(cell) ? "x" : o.map(String).includes(cell) ? "o" : ".";
  const board = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => markAt(`${row + 1},${col + 1}`)).join(""),
  );
  /** @type {Position | undefined} */
  const position = ["x", "o", "turn"].some((key) => query.has(key))
    ? { board, turn: query.get("turn") === "o" ? "o" : "x" }
    : undefined;
  return { rules, position, tree: rowsOfLine(moves), at: moves.length };
}

/** @param {Move} cell */
const point = (cell) => `[${cell ? String.fromCharCode(96 + cell[1], 96 + cell[0]) : ""}]`;
/** @param {TreeNode} node */
const commentOf = ({ comment }) => comment && `C[${comment.replace(/[\]\\]/g, "\\$&")}]`;

/**
 * @param {Game} game
 * @param {TreeNode} root
 */
export function sgfOf(game, root) {
  const { rules } = game.state;
  const colour = (/** @type {number} */ ply) => (game.stoneAt(ply) === "x" ? "B" : "W");
  /** @type {(node: TreeNode, ply: number) => string} */
  const below = ({ children }, ply) =>
    children
      .map((child) => `\n;${colour(ply)}${point(child.move)}${commentOf(child)}${below(child, ply + 1)}`)
      .map((text) => (children.length > 1 ? `(${text})` : text))
      .join("");
  const setUp = (/** @type {string} */ property, /** @type {Cell[]} */ cells) =>
    cells.length > 0 ? property + cells.map(point).join("") : "";
  const position = setUp("AB", stonesOf(game.start, "x")) + setUp("AW", stonesOf(game.start, "o"));
  const properties = [
    `FF[4]GM[4]CA[UTF-8]SZ[${rules.cols}${rules.rows === rules.cols ? "" : `:${rules.rows}`}]`,
    rules.k === 5 && rules.variant in GOMOCUP_RULES && `RU[${GOMOCUP_RULES[rules.variant]}]`,
    `IR[${wordsOf(rules).join(" ")}]`,
    (position || colour(0) === "W") && `${position}PL[${colour(0)}]`,
    commentOf(root),
  ];
  return `(;${properties.filter(Boolean).join("")}${below(root, 0)})\n`;
}
