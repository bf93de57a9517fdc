// Making a move by mouse, finger or keyboard.

import { Board } from "./board.js";
import { h, setText } from "./dom.js";
import { t } from "./i18n.js";
import { sameCell, stoneAt } from "./model.js";
import { cellName, sideName } from "./words.js";

/** A finger can hit a cell of this many pixels without asking twice. */
const FINGER_PX = 48;
/** The second half of a double click on what started the game must not play. */
const DEAF_MS = 400;
/** @type {Record<string, Cell>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Pointer {
  /** @type {Cell | undefined} Tapped once, or under the keyboard's cursor. */
  chosen;
  /** @type {Cell | undefined} */
  #hovered;
  #touch = false;
  #deaf = true;
  #speech = h("div", { class: "unseen", "aria-live": "polite" });
  #table;
  #changed;

  /**
   * @param {import("./table.js").Table} table
   * @param {Rules} rules
   * @param {() => void} changed
   */
  constructor(table, rules, changed) {
    const label = t("Board. The arrow keys move the cursor, and Enter plays.");
    this.#table = table;
    this.#changed = changed;
    this.board = new Board(rules);
    this.element = h("div", { class: "board", tabindex: 0, role: "application", "aria-label": label });
    this.element.append(this.board.element, this.#speech);
    setTimeout(() => {
      this.#deaf = false;
      this.draw();
    }, DEAF_MS);
    this.element.addEventListener("pointerdown", (event) => {
      this.#touch = event.pointerType !== "mouse";
      if (!this.#touch && event.button === 0) this.#pick(this.board.cellAt(event));
    });
    this.element.addEventListener("click", (event) => this.#touch && this.#pick(this.board.cellAt(event)));
    this.element.addEventListener("pointermove", (event) => this.#hover(event));
    this.element.addEventListener("pointerleave", () => this.#hover());
    this.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {Cell} cell */
  #markAt([row, col]) {
    return this.#table.model.position().board[row - 1][col - 1];
  }

  /** @param {Cell} cell */
  #forbids(cell) {
    return this.#table.model.position().forbidden.some((forbidden) => sameCell(forbidden, cell));
  }

  /** The chosen cell, if it can be played now. */
  get ready() {
    return this.chosen && this.#table.model.canMove && this.#markAt(this.chosen) === "." ? this.chosen : undefined;
  }

  draw() {
    const { model } = this.#table;
    if (!model.playing || (this.#touch && !this.ready)) this.chosen = undefined;
    const cell = this.chosen ?? this.#hovered;
    const free = cell && model.canMove && this.#markAt(cell) === "." && !this.#forbids(cell);
    this.board.point(cell, free ? stoneAt(model.ply) : undefined, !!this.chosen);
    this.element.classList.toggle("active", model.canMove && !this.#deaf);
  }

  /** @param {PointerEvent} [event] */
  #hover(event) {
    const cell = event?.pointerType === "mouse" ? this.board.cellAt(event) : undefined;
    if (sameCell(cell, this.#hovered)) return;
    this.#hovered = cell;
    this.draw();
  }

  /** @param {Cell | undefined} cell */
  #pick(cell) {
    if (this.#deaf) return;
    const asks = this.#touch && this.board.cellSize < FINGER_PX && !sameCell(cell, this.chosen);
    this.chosen = asks ? cell : undefined;
    if (cell && !asks) this.#table.move(cell);
    this.#changed();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { rules } = this.board;
    const { model } = this.#table;
    const step = ARROWS[event.key];
    if (!model.playing || event.altKey || (!step && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    this.#touch = false;
    const from = this.chosen ?? model.position().last ?? [Math.ceil(rules.rows / 2), Math.ceil(rules.cols / 2)];
    const within = (/** @type {number} */ at, /** @type {number} */ max) => Math.min(Math.max(at, 1), max);
    if (!step && this.chosen) this.#table.move(this.chosen);
    this.chosen =
      step && this.chosen ? [within(from[0] + step[0], rules.rows), within(from[1] + step[1], rules.cols)] : from;
    const mark = this.#markAt(this.chosen);
    const banned = this.#forbids(this.chosen);
    const content = mark === "x" || mark === "o" ? sideName(rules, mark) : banned ? t("forbidden") : t("empty");
    setText(this.#speech, `${cellName(rules, this.chosen)}, ${content}`);
    this.#changed();
  }
}
