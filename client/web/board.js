// The board as SVG, in which a cell is one unit and its centre is at its column and row.

import { fill, svg } from "./dom.js";
import { columnName, usesStones } from "./words.js";

/**
 * @typedef {object} Picture
 * @property {string[]} board
 * @property {Cell | null} last
 * @property {Cell[]} line
 * @property {Cell[]} forbidden
 * @property {Cell[]} [numbered] The moves, in order.
 * @property {Cell} [hint]
 */

/**
 * @param {Rules} rules
 * @param {string} side
 * @param {Cell} cell
 */
export function piece(rules, side, [row, col]) {
  const group = svg("g", { class: `piece ${side}`, transform: `translate(${col} ${row})` });
  if (usesStones(rules)) {
    fill(
      group,
      svg("circle", { class: "shadow", r: 0.46, cx: 0.03, cy: 0.05 }),
      svg("circle", { class: "stone", r: 0.46 }),
    );
  } else {
    const shape = side === "x" ? svg("path", { d: "M-.24-.24l.48.48m0-.48l-.48.48" }) : svg("circle", { r: 0.26 });
    fill(group, svg("g", { class: "mark" }, shape));
  }
  return group;
}

/** Stones on any board take their shading from here. */
export function shadings() {
  const stops = () => [svg("stop", { offset: 0 }), svg("stop", { offset: 1 })];
  const shading = (/** @type {string} */ id) => svg("radialGradient", { id, cx: 0.35, cy: 0.3, r: 0.75 }, ...stops());
  return svg("svg", { class: "shadings", "aria-hidden": "true" }, shading("shade-x"), shading("shade-o"));
}

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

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
  const dots = stars.map(([cy, cx]) => svg("circle", { cx, cy, r: 0.09 }));
  return svg("g", { class: "grid" }, svg("path", { d: lines.join("") }), ...dots);
}

export class Board {
  #pieces = svg("g");
  #under = svg("g");
  #over = svg("g");
  #ghost = svg("g", { class: "ghost" });
  /** @type {Map<string, SVGGElement>} */
  #drawn = new Map();

  /** @param {Rules} rules */
  constructor(rules) {
    const { rows, cols } = rules;
    const text = Math.max(rows, cols) * 0.017 + (usesStones(rules) ? 0.1 : 0.05);
    const near = 0.5 - text * 1.9;
    const margin = usesStones(rules) ? text * 0.9 : text * 1.9;
    const [width, height] = [cols + 0.5 + margin - near, rows + 0.5 + margin - near];
    const labels = [
      ...upTo(rows).map((row) => svg("text", { x: 0.5 - text * 0.75, y: row }, String(rows + 1 - row))),
      ...upTo(cols).map((col) => svg("text", { x: col, y: rows + 0.5 + text * 0.7 }, columnName(col))),
    ];
    this.rules = rules;
    this.ratio = width / height;
    this.element = svg(
      "svg",
      {
        class: usesStones(rules) ? "goban" : "paper",
        viewBox: `${near} ${0.5 - margin} ${width} ${height}`,
        "aria-hidden": "true",
      },
      this.#under,
      grid(rules),
      svg("g", { class: "labels", "font-size": text }, ...labels),
      this.#pieces,
      this.#over,
      this.#ghost,
    );
  }

  /** @param {Picture} picture */
  draw({ board, last, line, forbidden, numbered = [], hint }) {
    const stones = usesStones(this.rules);
    /** @param {string} look @param {Cell} cell @param {number} r */
    const ring = (look, [cy, cx], r) => svg("circle", { class: look, cx, cy, r });
    /** @param {Cell} cell */
    const on = ([row, col]) => `on-${board[row - 1][col - 1]}`;
    const tile =
      last &&
      !stones &&
      svg("rect", { class: "last", x: last[1] - 0.43, y: last[0] - 0.43, width: 0.86, height: 0.86, rx: 0.08 });
    this.#placePieces(board);
    fill(this.#under, tile);
    fill(
      this.#over,
      ...forbidden.map(([row, col]) =>
        svg("path", { class: "forbidden", d: `M${col - 0.2} ${row - 0.2}l.4.4m0-.4l-.4.4` }),
      ),
      ...line.map((cell) => stones && ring("won", cell, 0.47)),
      line.length > 0 &&
        !stones &&
        svg("path", { class: "strike", d: `M${line.map(([row, col]) => `${col} ${row}`).join("L")}` }),
      last && stones && numbered.length === 0 && ring("last", last, 0.13),
      ...numbered.map((cell, ply) => {
        const shift = stones ? 0 : 0.36;
        const look = `number ${stones ? on(cell) : ""} ${ply === numbered.length - 1 ? "newest" : ""}`;
        return svg(
          "text",
          { class: look, x: cell[1] + shift, y: cell[0] + shift, "font-size": stones ? 0.42 : 0.14 },
          String(ply + 1),
        );
      }),
      hint && ring("hint", hint, 0.36),
    );
  }

  /** @param {string[]} board */
  #placePieces(board) {
    const gone = new Set(this.#drawn.keys());
    for (const [row, marks] of board.entries()) {
      for (const [col, side] of [...marks].entries()) {
        const key = `${side} ${row} ${col}`;
        if (side === "." || gone.delete(key)) continue;
        this.#drawn.set(key, this.#pieces.appendChild(piece(this.rules, side, [row + 1, col + 1])));
      }
    }
    for (const key of gone) {
      this.#drawn.get(key)?.remove();
      this.#drawn.delete(key);
    }
  }

  /**
   * @param {Cell | undefined} cell
   * @param {Side | undefined} side Of the piece that would go there.
   * @param {boolean} aimed With lines across the board, since a finger hides the cell itself.
   */
  point(cell, side, aimed) {
    if (!cell) return fill(this.#ghost);
    const [row, col] = cell;
    const cross = `M.5 ${row}H${this.rules.cols + 0.5}M${col} .5V${this.rules.rows + 0.5}`;
    fill(
      this.#ghost,
      aimed && usesStones(this.rules) && svg("path", { class: "aim", d: cross }),
      side && piece(this.rules, side, cell),
      aimed && svg("rect", { class: "cursor", x: col - 0.47, y: row - 0.47, width: 0.94, height: 0.94, rx: 0.1 }),
    );
  }

  /** @returns {number} Pixels. */
  get cellSize() {
    return this.element.getScreenCTM()?.a ?? 0;
  }

  /**
   * @param {MouseEvent} event
   * @returns {Cell | undefined}
   */
  cellAt(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    const [row, col] = [Math.round(point.y), Math.round(point.x)];
    return row >= 1 && row <= this.rules.rows && col >= 1 && col <= this.rules.cols ? [row, col] : undefined;
  }
}
