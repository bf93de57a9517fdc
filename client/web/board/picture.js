// The board as SVG, in which a cell is one unit and its centre is at its column and row. It knows no rules.

import { h } from "../ui/dom.js";
import { branchName, columnName, usesStones } from "../ui/words.js";

/**
 * @typedef {object} Picture
 * @property {string[]} board
 * @property {Cell | null} [last]
 * @property {Cell[]} [line]
 * @property {Cell[]} [forbidden]
 * @property {Move[]} [numbered] The moves, in order.
 * @property {{within?: number, outside?: number}} [step] The cells where the stone may go are shaded.
 * @property {Cell[]} [proposed] Faint black stones, with numbers.
 * @property {Move[]} [branches] The alternatives for the next move, with letters.
 * @property {[Cell, string][]} [candidates] The computer's best moves, best first, each with its label.
 * @property {Cell} [hint]
 * @property {Cell} [cursor] With lines across the board, since a finger hides the cell itself.
 * @property {Cell} [ghost] Where the player's stone would go.
 * @property {Cell} [premove]
 * @property {Side} [stone] The colour of those two.
 */

/**
 * @param {Rules} rules
 * @param {string} side
 * @param {Cell} cell
 */
export function piece(rules, side, [row, col]) {
  const shape = usesStones(rules)
    ? [h("circle", { class: "shadow", r: 0.46, cx: 0.03, cy: 0.05 }), h("circle", { class: "stone", r: 0.46 })]
    : h(
        "g",
        { class: "mark" },
        side === "x" ? h("path", { d: "M-.24-.24l.48.48m0-.48l-.48.48" }) : h("circle", { r: 0.26 }),
      );
  return h("g", { class: `piece ${side}`, transform: `translate(${col} ${row})` }, shape);
}

/** Stones on any board take their shading from here. */
export function shadings() {
  const shading = (/** @type {string} */ id) =>
    h("radialGradient", { id, cx: 0.35, cy: 0.3, r: 0.75 }, h("stop", { offset: 0 }), h("stop", { offset: 1 }));
  return h("svg", { class: "shadings", "aria-hidden": "true" }, shading("shade-x"), shading("shade-o"));
}

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
/** @param {string} look @param {Cell} cell @param {number} r */
const ring = (look, [cy, cx], r) => h("circle", { class: look, cx, cy, r });
/** @param {string} look @param {Cell} cell @param {number} size */
const tile = (look, [row, col], size) =>
  h("rect", { class: look, x: col - size / 2, y: row - size / 2, width: size, height: size, rx: 0.09 });

/** @param {Rules} rules */
function grid(rules) {
  const { rows, cols } = rules;
  const lines = usesStones(rules)
    ? [...upTo(rows).map((row) => `M1 ${row}H${cols}`), ...upTo(cols).map((col) => `M${col} 1V${rows}`)]
    : [
        ...upTo(rows - 1).map((row) => `M.6 ${row + 0.5}H${cols + 0.4}`),
        ...upTo(cols - 1).map((col) => `M${col + 0.5} .6V${rows + 0.4}`),
      ];
  const starred = usesStones(rules) && Math.min(rows, cols) >= 13;
  const stars = starred ? [4, rows - 3].flatMap((row) => [4, cols - 3].map((col) => [row, col])) : [];
  if (starred && rows % 2 && cols % 2) stars.push([(rows + 1) / 2, (cols + 1) / 2]);
  return h(
    "g",
    { class: "grid" },
    h("path", { d: lines.join("") }),
    stars.map(([cy, cx]) => h("circle", { cx, cy, r: 0.09 })),
  );
}

/** @param {Rules} rules */
export function measure(rules) {
  const text = Math.max(rules.rows, rules.cols) * 0.017 + (usesStones(rules) ? 0.1 : 0.05);
  const left = 0.5 - text * 1.9;
  const margin = usesStones(rules) ? text * 0.9 : text * 1.9;
  return {
    text,
    left,
    top: 0.5 - margin,
    width: rules.cols + 0.5 + margin - left,
    height: rules.rows + 0.5 + margin - left,
  };
}

/**
 * @param {Rules} rules
 * @param {Picture["step"]} step
 */
function zone({ rows, cols }, step) {
  const distance = step?.within ?? step?.outside;
  if (distance === undefined) return false;
  const side = 2 * distance + 1;
  const square = `M${cols / 2 - distance} ${rows / 2 - distance}h${side}v${side}h${-side}z`;
  return h("path", {
    class: "zone",
    d: step?.within === undefined ? `M.5 .5h${cols}v${rows}h${-cols}z${square}` : square,
  });
}

/** @param {string} look @param {Cell} cell @param {string} text */
const badge = (look, [row, col], text, size = 1) =>
  h(
    "g",
    { class: look },
    ring("", [row, col], 0.42 * size),
    h("text", { x: col, y: row, "font-size": (text.length > 2 ? 0.36 : 0.5) * size }, text),
  );

/**
 * @param {Rules} rules
 * @param {Picture} picture
 */
function marks(
  rules,
  { board, last, line = [], forbidden = [], numbered = [], hint, proposed = [], branches = [], candidates = [] },
) {
  const stones = usesStones(rules);
  const shift = stones ? 0 : 0.36;
  const numbers = numbered.map((cell, ply) => {
    if (!cell) return false;
    const [row, col] = cell;
    const look = `number ${stones ? `on-${board[row - 1][col - 1]}` : ""} ${ply === numbered.length - 1 ? "newest" : ""}`;
    return h(
      "text",
      { class: look, x: col + shift, y: row + shift, "font-size": stones ? 0.42 : 0.14 },
      String(ply + 1),
    );
  });
  const strike =
    line.length > 0 && h("path", { class: "strike", d: `M${line.map(([row, col]) => `${col} ${row}`).join("L")}` });
  return [
    last && stones && numbered.length === 0 && ring("last", last, 0.13),
    hint && ring("hint", hint, 0.36),
    forbidden.map(([row, col]) => h("path", { class: "forbidden", d: `M${col - 0.2} ${row - 0.2}l.4.4m0-.4l-.4.4` })),
    stones ? line.map((cell) => ring("won", cell, 0.47)) : strike,
    numbers,
    proposed.map((cell, index) => badge("proposed", cell, String(index + 1))),
    candidates.map(([cell, label], index) =>
      badge(index ? "candidate" : "candidate best", cell, label, stones ? 1 : 0.5),
    ),
    branches.map((cell, index) => cell && badge("branch", cell, branchName(index))),
  ];
}

/**
 * @param {Rules} rules
 * @param {Picture} picture
 */
export function boardPicture(rules, picture) {
  const { rows, cols } = rules;
  const { board, last, cursor, ghost, premove, stone = "x" } = picture;
  const { text, left, top, width, height } = measure(rules);
  const labels = [
    upTo(rows).map((row) => h("text", { x: 0.5 - text * 0.75, y: row }, String(rows + 1 - row))),
    upTo(cols).map((col) => h("text", { x: col, y: rows + 0.5 + text * 0.7 }, columnName(col))),
  ];
  const cross = cursor && usesStones(rules) && `M.5 ${cursor[0]}H${cols + 0.5}M${cursor[1]} .5V${rows + 0.5}`;
  return h(
    "svg",
    {
      class: usesStones(rules) ? "goban" : "paper",
      viewBox: `${left} ${top} ${width} ${height}`,
      "aria-hidden": "true",
    },
    last && !usesStones(rules) && tile("last", last, 0.86),
    zone(rules, picture.step),
    grid(rules),
    h("g", { class: "labels", "font-size": text }, labels),
    board.map((cells, row) =>
      h(
        "g",
        {},
        [...cells].flatMap((side, col) => (side === "." ? [] : piece(rules, side, [row + 1, col + 1]))),
      ),
    ),
    h("g", {}, marks(rules, picture)),
    h(
      "g",
      { class: "ghost" },
      cross && h("path", { class: "aim", d: cross }),
      ghost && piece(rules, stone, ghost),
      premove && h("g", {}, piece(rules, stone, premove), tile("premove", premove, 0.94)),
      cursor && tile("cursor", cursor, 0.94),
    ),
  );
}
