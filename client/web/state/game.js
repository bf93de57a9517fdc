// One game as its player or watcher sees it, without the DOM or the network.

import { lineThrough, nodesOf, rowsOf, rowsOfLine, treeOf } from "./tree.js";

/** @import { TreeNode } from "./tree.js" */

/** @param {Side} side */
export const other = (side) => (side === "x" ? "o" : "x");

/**
 * @param {Cell | null | undefined} a
 * @param {Cell | null | undefined} b
 */
export const sameCell = (a, b) => !!a && !!b && a[0] === b[0] && a[1] === b[1];

/**
 * @param {Result | null | undefined} result
 * @param {Side | null | undefined} side
 * @returns {Seat["outcome"]}
 */
export function outcomeOf(result, side) {
  if (!result || !side) return undefined;
  if (result.winner) return result.winner === side ? "won" : "lost";
  return result.reason === "aborted" ? "aborted" : result.reason === "abandoned" ? "lost" : "drawn";
}

const FIFTH_STONE = 5;

export class Game {
  /** @type {Move[]} In order. It lacks some while `needsRecord`. */
  moves = [];
  /** @type {Position | undefined} Before the first move, unless that is the empty board. */
  start;
  /** @type {Cell[]} The fifth stones that were proposed. */
  proposed = [];
  /** @type {TreeNode[] | undefined} By ply, in a file's game with variations or comments. */
  nodes;
  /** @type {GameRecord | undefined} That game's main line. */
  #record;
  /** @type {number[]} */
  times = [];
  setup = 0;
  needsRecord = false;
  /** @type {{cell: Cell, seq: number} | undefined} A move that the server has yet to confirm. */
  pending;
  /** @type {Cell | undefined} To be played as soon as the turn comes. */
  premove;
  /** @type {Cell | undefined} Tapped once, or under the keyboard's cursor. */
  aimed;
  /** @type {Cell | undefined} */
  hovered;
  /** @type {Cell | undefined} */
  hint;
  /** @type {number | undefined} The ply that is looked at, unless it is the newest. */
  viewed;
  /** @type {{moves?: Judgement[], error?: string} | undefined} */
  review;
  numbered = false;
  /** Until then, the player is asked whether to resign. */
  resigningUntil = 0;
  /** Another connection has the seat, so nothing can be done here. */
  detached = false;
  /** @type {Set<string>} Every action that has been listed, so that its button keeps its place. */
  known = new Set();
  /** @type {number | undefined} Since then the clocks stand, as the server is paused. */
  haltedAt;

  /**
   * @param {State} state
   * @param {number} now
   * @param {Partial<Seat>} [seat] What the browser has kept of it.
   */
  constructor(state, now, seat = {}) {
    this.state = state;
    this.since = this.asOf = now;
    this.keptSide = seat.side;
    /** Of the rematches before this game. */
    this.scoreBefore = seat.score ?? { own: 0, other: 0 };
    this.needsRecord = state.ply > 0;
    if (state.ply === 0 && !state.opening) this.start = { board: state.board, turn: state.turn ?? "x" };
    this.takeState(state, now);
  }

  /**
   * @param {GameRecord} record Of a file, which has no state.
   * @param {TreeRow[]} [tree]
   */
  static ofRecord(record, tree) {
    return new Game(stateOf(record), performance.now()).show(record, tree);
  }

  /**
   * @param {GameRecord} record
   * @param {TreeRow[]} [tree]
   */
  show(record, tree) {
    this.takeRecord(record);
    this.#record = record;
    this.nodes = tree && lineThrough(treeOf(tree));
    return this;
  }

  /** @param {TreeNode} node Its line takes the place of the moves, and it is looked at. */
  follow(node) {
    const main = this.#record;
    if (!main) return;
    this.nodes = lineThrough(node);
    const moves = this.nodes.slice(1).map(({ move }) => move);
    const isMain = String(moves) === String(main.moves);
    const record = isMain ? main : { ...main, moves, ply: moves.length, times_ms: null, result: null };
    this.state = stateOf(record);
    this.takeRecord(record);
    this.view(this.nodes.indexOf(node));
  }

  /** Of the moves that are reviewed, which in a file are its main line's. */
  get mainMoves() {
    return this.#record?.moves ?? this.moves;
  }

  /** @returns {Judgement | undefined} On the move that has led to the shown position, if that is of the reviewed game. */
  get judged() {
    const isReviewed = String(this.moves.slice(0, this.ply)) === String(this.mainMoves.slice(0, this.ply));
    return isReviewed ? this.review?.moves?.[this.ply - 1] : undefined;
  }

  /** @param {number} ply On the main line. */
  viewMain(ply) {
    if (this.nodes) this.follow(this.nodes[0]);
    this.view(ply);
  }

  /**
   * @param {number} ply
   * @returns {KeptStudy}
   */
  asStudy(ply) {
    const nodes = this.nodes && nodesOf(this.nodes[0]);
    const tree = nodes ? rowsOf(nodes) : rowsOfLine(this.moves);
    const at = nodes && this.nodes ? nodes.indexOf(this.nodes[ply]) : ply;
    return { rules: this.state.rules, position: this.start, tree, at, review: this.review?.moves };
  }

  /** What an analysis adds to the board. */
  get overlay() {
    return {};
  }

  /** The arrow keys move a cursor on the board. */
  get hasCursor() {
    return this.playing;
  }

  /**
   * @param {number} ply
   * @returns {Side} The colour of the move after so many. In an opening, that of the next comes with the state.
   */
  stoneAt(ply) {
    const first = this.start?.turn ?? "x";
    return ply % 2 === 0 ? first : other(first);
  }

  /**
   * @param {State} state Of this game.
   * @param {number} now
   */
  takeState(state, now) {
    const before = this.state;
    const movedOn = state.seq !== before.seq;
    const oneStone = state.seq === before.seq + 1 && state.ply === this.moves.length + 1;
    if (oneStone && state.last && !this.needsRecord) this.moves.push(state.last);
    else if (movedOn) this.needsRecord = true;
    // Only the record has the time of each move.
    if (state.ply > 0 && state.status !== before.status) this.needsRecord = true;
    if (movedOn || state.status === "over") this.pending = this.hint = undefined;
    if (movedOn && state.you && state.turn === state.you) this.viewed = undefined;
    this.state = state;
    this.asOf = now;
    this.haltedAt = undefined;
    for (const action of state.actions) this.known.add(action);
    if (!this.playing || state.ply < before.ply || (this.premove && !this.isFree(this.premove)))
      this.premove = undefined;
    if (!this.playing) this.aimed = undefined;
    this.view(this.viewed ?? state.ply);
  }

  /** @param {GameRecord} record */
  takeRecord(record) {
    if (record.game !== this.state.game || record.seq !== this.state.seq) return;
    this.moves = record.moves;
    this.times = record.times_ms ?? [];
    this.setup = record.setup;
    this.start = record.position;
    this.proposed = record.proposed ?? [];
    this.needsRecord = false;
  }

  /** @param {number} ply */
  view(ply) {
    this.viewed = ply >= this.state.ply ? undefined : Math.max(ply, 0);
  }

  get ply() {
    return this.viewed ?? this.state.ply;
  }

  /** The player's colour, also in a replay of their game. */
  get own() {
    return this.state.you ?? (this.state.status === "over" ? this.keptSide : undefined);
  }

  get playing() {
    return this.state.status === "playing" && !!this.state.you && !this.detached;
  }

  /** It needs the player's attention now, as a correspondence game does not. */
  get playsLive() {
    return this.playing && !this.state.turn_ms;
  }

  get myTurn() {
    return this.playing && this.state.turn === this.state.you;
  }

  /** The player is going through it after its end. */
  get studied() {
    return this.state.status === "over" && (!!this.review || this.viewed !== undefined);
  }

  /** @param {string} action */
  may(action) {
    return !this.detached && this.state.actions.includes(action);
  }

  get canMove() {
    return this.may("move") && !this.pending && this.viewed === undefined;
  }

  get canPremove() {
    const { clock, opening } = this.state;
    return this.playing && !!clock && !opening && (!this.myTurn || !!this.pending) && this.viewed === undefined;
  }

  /** @returns {Side} The colour that the player's next stone would have. */
  get stone() {
    return this.state.stone ?? this.state.you ?? "x";
  }

  get opponent() {
    return this.own ? this.state.players[other(this.own)] : null;
  }

  /** @param {Cell} cell */
  markAt([row, col]) {
    return this.position().board[row - 1][col - 1];
  }

  /** @param {Cell} cell */
  forbids(cell) {
    return this.myTurn && this.position().forbidden.some((forbidden) => sameCell(forbidden, cell));
  }

  /** @param {Cell} cell */
  isFree(cell) {
    return (
      this.state.board[cell[0] - 1][cell[1] - 1] === "." &&
      !sameCell(cell, this.pending?.cell) &&
      !this.forbids(cell) &&
      this.#suitsStep(cell)
    );
  }

  /** @param {Cell} cell */
  #suitsStep(cell) {
    const { opening, rules } = this.state;
    const distance = Math.max(Math.abs(cell[0] - (rules.rows + 1) / 2), Math.abs(cell[1] - (rules.cols + 1) / 2));
    if (opening?.cells) return opening.cells.some((proposed) => sameCell(proposed, cell)) === (opening.step === "pick");
    return distance <= (opening?.within ?? distance) && distance > (opening?.outside ?? -1);
  }

  /** @returns {{board: string[], last: Cell | null, line: Cell[], forbidden: Cell[], step?: OpeningStep, proposed: Cell[]}} */
  position() {
    const { state } = this;
    if (this.viewed !== undefined) {
      const moves = this.moves.slice(0, this.viewed);
      const proposed = this.viewed === FIFTH_STONE - 1 ? this.proposed : [];
      return {
        board: draw(state.rules, moves, this.start),
        last: moves.at(-1) ?? null,
        line: [],
        forbidden: [],
        proposed,
      };
    }
    const proposing = state.opening?.step === "propose";
    const cell = proposing ? undefined : this.pending?.cell;
    const board = cell ? place([...state.board], cell, this.stone) : state.board;
    return {
      board,
      last: cell ?? state.last,
      line: state.result?.line ?? [],
      forbidden: cell ? [] : (state.forbidden ?? []),
      step: cell ? undefined : state.opening,
      proposed: cell ? [] : [...(state.opening?.cells ?? []), ...(this.pending ? [this.pending.cell] : [])],
    };
  }

  /**
   * Time runs on the server while the page is cut off, so it does here too.
   * @param {number} left As of the state.
   * @param {number} now
   */
  countDown(left, now) {
    return Math.max(left - ((this.haltedAt ?? now) - this.asOf), 0);
  }

  /**
   * @param {Side} side
   * @param {number} now
   */
  timeLeft(side, now) {
    const { clock, turn, clock_stopped: stopped } = this.state;
    if (!clock) return undefined;
    return turn === side && !stopped ? this.countDown(clock[side], now) : clock[side];
  }

  /** @returns {Score} */
  score() {
    const outcome = outcomeOf(this.state.result, this.own);
    const half = outcome === "drawn" ? 0.5 : 0;
    return {
      own: this.scoreBefore.own + (outcome === "won" ? 1 : half),
      other: this.scoreBefore.other + (outcome === "lost" ? 1 : half),
    };
  }
}

/**
 * @param {string[]} board
 * @param {Cell} cell
 * @param {Side} side
 */
function place(board, [row, col], side) {
  board[row - 1] = board[row - 1].slice(0, col - 1) + side + board[row - 1].slice(col);
  return board;
}

/**
 * @param {Rules} rules
 * @param {Move[]} moves
 * @param {Position} [start]
 */
export function draw({ rows, cols }, moves, start = { board: Array(rows).fill(".".repeat(cols)), turn: "x" }) {
  return moves.reduce(
    (board, cell, ply) => (cell ? place(board, cell, ply % 2 ? other(start.turn) : start.turn) : board),
    [...start.board],
  );
}

/**
 * @param {GameRecord} record
 * @returns {State} At its end.
 */
export function stateOf(record) {
  const ended = { actions: [], you: null, turn: null, clock: null, deadline_ms: null, offer: null };
  const board = draw(record.rules, record.moves, record.position);
  return {
    ...record,
    ...ended,
    type: "state",
    event: "look",
    status: "over",
    board,
    last: record.moves.at(-1) ?? null,
  };
}
