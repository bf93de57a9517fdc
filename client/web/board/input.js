// The board as a control: making a move or a premove by mouse, finger or keyboard.

import { changed } from "../state/app.js";
import { sameCell } from "../state/game.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { DEAF_MS, hasJustPressed } from "../ui/presses.js";
import { cellName, sideName } from "../ui/words.js";
import { boardPicture } from "./picture.js";

/** @import { Game } from "../state/game.js" */
/** @typedef {{move(cell: Cell): void}} Mover A session, or an analysis board. */

/** A finger can hit a cell of this many pixels without asking twice. */
const FINGER_PX = 48;
/** @type {Record<string, Cell>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
let byFinger = false;

/** @param {Game} game The second half of a double tap on a button must not play. */
const isDeaf = (game) => performance.now() - game.since < DEAF_MS || hasJustPressed();
/** @param {MouseEvent} event */
const scaleOf = (event) => /** @type {Element} */ (event.currentTarget).querySelector("svg")?.getScreenCTM();

/**
 * @param {MouseEvent} event
 * @param {Rules} rules
 * @returns {Cell | undefined}
 */
function cellAt(event, { rows, cols }) {
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(scaleOf(event)?.inverse());
  const [row, col] = [Math.round(point.y), Math.round(point.x)];
  return row >= 1 && row <= rows && col >= 1 && col <= cols ? [row, col] : undefined;
}

/**
 * Out of turn it sets the premove, or takes it away again.
 * @param {Mover} session
 * @param {Game} game
 * @param {Cell} cell
 */
export function play(session, game, cell) {
  if (game.canPremove) game.premove = game.isFree(cell) && !sameCell(cell, game.premove) ? cell : undefined;
  else session.move(cell);
}

/**
 * @param {Mover} session
 * @param {Game} game
 * @param {MouseEvent} event
 */
function pick(session, game, event) {
  const cell = cellAt(event, game.state.rules);
  const branch = !game.canMove && game.nodes?.[game.ply].children.find(({ move }) => sameCell(move, cell));
  if (branch) game.follow(branch);
  if (branch) changed();
  if (isDeaf(game) || !(game.canMove || game.canPremove)) return;
  const isSmall = byFinger && (scaleOf(event)?.a ?? 0) < FINGER_PX;
  // Only the button confirms a correspondence move, so that a double click sends nothing.
  const aims = !!game.state.turn_ms || (isSmall && !sameCell(cell, game.aimed) && !sameCell(cell, game.premove));
  game.aimed = aims && cell && (game.markAt(cell) === "." || !game.playing) ? cell : undefined;
  if (cell && !aims) play(session, game, cell);
  changed();
}

/**
 * @param {Mover} session
 * @param {Game} game
 * @param {KeyboardEvent} event
 */
function press(session, game, event) {
  const { rows, cols } = game.state.rules;
  const step = ARROWS[event.key];
  // Away from a running game, left and right step through the moves until there is a cursor.
  if (!game.playing && !game.aimed && step?.[1]) return;
  if (!game.hasCursor || event.altKey || (!step && event.key !== "Enter" && event.key !== " ")) return;
  event.preventDefault();
  const from = game.aimed ?? game.position().last ?? [Math.ceil(rows / 2), Math.ceil(cols / 2)];
  const within = (/** @type {number} */ at, /** @type {number} */ max) => Math.min(Math.max(at, 1), max);
  if (!step && game.aimed) play(session, game, game.aimed);
  game.aimed = step && game.aimed ? [within(from[0] + step[0], rows), within(from[1] + step[1], cols)] : from;
  changed();
}

/** @param {Game} game */
function describeCursor(game) {
  const { aimed, state } = game;
  if (!aimed) return "";
  const mark = game.markAt(aimed);
  const content =
    mark === "x" || mark === "o" ? sideName(state.rules, mark) : game.forbids(aimed) ? t("forbidden") : t("empty");
  return `${cellName(state.rules, aimed)}, ${content}`;
}

/**
 * @param {Mover} session
 * @param {Game} game
 */
export function boardView(session, game) {
  const { rules } = game.state;
  const pointed = game.aimed ?? game.hovered;
  const branches = game.nodes?.[game.ply].children ?? [];
  const hover = (/** @type {PointerEvent} */ event) => {
    game.hovered = event.type === "pointermove" && event.pointerType === "mouse" ? cellAt(event, rules) : undefined;
    if (!sameCell(game.hovered, pointed)) changed();
  };
  const props = {
    class: `board ${isDeaf(game) ? "" : game.canMove ? "active" : game.canPremove ? "ahead" : ""}`,
    tabindex: 0,
    role: "application",
    "aria-label": t("Board. The arrow keys move the cursor, and Enter plays."),
    pointerdown(/** @type {PointerEvent} */ event) {
      byFinger = event.pointerType !== "mouse";
      if (!byFinger && event.button === 0) pick(session, game, event);
    },
    click: (/** @type {MouseEvent} */ event) => byFinger && pick(session, game, event),
    pointermove: hover,
    pointerleave: hover,
    keydown: (/** @type {KeyboardEvent} */ event) => press(session, game, event),
  };
  const picture = boardPicture(rules, {
    ...game.position(),
    numbered: game.numbered ? game.moves.slice(0, game.ply) : [],
    hint: game.viewed === undefined ? game.hint : undefined,
    branches: branches.length > 1 ? branches.map(({ move }) => move) : [],
    cursor: game.aimed,
    ghost: pointed && game.canMove && game.isFree(pointed) ? pointed : undefined,
    premove: game.premove,
    stone: game.stone,
    ...game.overlay,
  });
  return h("div", props, picture, h("div", { class: "unseen", "aria-live": "polite" }, describeCursor(game)));
}
