// A game as its player or watcher sees it, without the DOM or the network.

const CHAT_MAX = 100;

/** @param {Side} side */
export const other = (side) => (side === "x" ? "o" : "x");
/**
 * @param {number} ply
 * @returns {Side} The colour of the stone, whoever places it.
 */
export const stoneAt = (ply) => (ply % 2 === 0 ? "x" : "o");
/**
 * @param {Cell | null | undefined} a
 * @param {Cell | null | undefined} b
 */
export const sameCell = (a, b) => !!a && !!b && a[0] === b[0] && a[1] === b[1];

export class Model {
  /** @type {State | undefined} */
  state;
  /** @type {Cell[]} In order. It lacks some while `needsRecord`. */
  moves = [];
  /** @type {number[]} */
  times = [];
  setup = 0;
  needsRecord = false;
  /** @type {{cell: Cell, seq: number} | undefined} A move that the server has yet to confirm. */
  pending;
  /** @type {Cell | undefined} */
  hint;
  /** @type {number | undefined} The ply that is looked at, unless it is the newest. */
  viewed;
  /** @type {Chat[]} */
  chat = [];
  /** @type {Score} Of the rematches before this game. */
  scoreBefore = { own: 0, other: 0 };
  /** When the state came. */
  asOf = 0;
  /** @type {number | undefined} Since then the clocks stand, as the server is silent. */
  haltedAt;

  /**
   * @param {State} state
   * @param {number} now
   */
  takeState(state, now) {
    const before = this.state;
    if (before?.game !== state.game) this.#begin();
    const seq = before?.game === state.game ? before.seq : 0;
    const oneStone = state.seq === seq + 1 && state.ply === this.moves.length + 1;
    if (oneStone && state.last && !this.needsRecord) this.moves.push(state.last);
    else if (state.seq !== seq) this.needsRecord = true;
    if (state.seq !== seq || state.status === "over") this.pending = this.hint = undefined;
    // Only the record has the time of each move, and says which were set up.
    if (state.ply > 0 && (state.status !== before?.status || state.event === "start")) this.needsRecord = true;
    if (state.seq !== seq && state.you && state.turn === state.you) this.viewed = undefined;
    this.state = state;
    this.asOf = now;
    this.haltedAt = undefined;
    this.view(this.viewed ?? state.ply);
  }

  #begin() {
    this.scoreBefore = this.score();
    this.moves = [];
    this.times = [];
    this.setup = 0;
    this.needsRecord = false;
    this.pending = this.hint = this.viewed = undefined;
  }

  /** @param {GameRecord} record */
  takeRecord(record) {
    if (record.game !== this.state?.game || record.seq !== this.state.seq) return;
    this.moves = record.moves;
    this.times = record.times_ms ?? [];
    this.setup = record.setup;
    this.needsRecord = false;
  }

  /** @param {GameRecord} record Of a file, which has no state. */
  showRecord(record) {
    const { rules, moves } = record;
    const ended = {
      actions: [],
      you: null,
      turn: null,
      clock: null,
      deadline_ms: null,
      offer: null,
      last: moves.at(-1) ?? null,
    };
    this.state = { ...record, ...ended, type: "state", event: "look", status: "over", board: draw(rules, moves) };
    this.takeRecord(record);
  }

  /** @param {Chat} line */
  takeChat(line) {
    this.chat = [...this.chat, line].slice(-CHAT_MAX);
    return this.chat;
  }

  /** @param {number} ply */
  view(ply) {
    this.viewed = ply >= (this.state?.ply ?? 0) ? undefined : Math.max(ply, 0);
  }

  get ply() {
    return this.viewed ?? this.state?.ply ?? 0;
  }

  get playing() {
    return this.state?.status === "playing" && !!this.state.you;
  }

  get myTurn() {
    return this.playing && this.state?.turn === this.state?.you;
  }

  get canMove() {
    return this.may("move") && !this.pending && this.viewed === undefined;
  }

  get opponent() {
    return this.state?.you ? this.state.players[other(this.state.you)] : null;
  }

  /** @param {string} action */
  may(action) {
    return !!this.state?.actions.includes(action);
  }

  /** @returns {{board: string[], last: Cell | null, line: Cell[], forbidden: Cell[]}} */
  position() {
    const state = this.state;
    if (!state) return { board: [], last: null, line: [], forbidden: [] };
    if (this.viewed !== undefined) {
      const moves = this.moves.slice(0, this.viewed);
      return { board: draw(state.rules, moves), last: moves.at(-1) ?? null, line: [], forbidden: [] };
    }
    const cell = this.pending?.cell;
    const board = cell ? place([...state.board], cell, stoneAt(state.ply)) : state.board;
    const forbidden = cell ? [] : (state.forbidden ?? []);
    return { board, last: cell ?? state.last, line: state.result?.line ?? [], forbidden };
  }

  /** @param {number} now */
  passed(now) {
    return (this.haltedAt ?? now) - this.asOf;
  }

  /**
   * @param {Side} side
   * @param {number} now
   */
  timeLeft(side, now) {
    const state = this.state;
    if (!state?.clock) return undefined;
    const runs = state.turn === side && !state.clock_stopped;
    return Math.max(state.clock[side] - (runs ? this.passed(now) : 0), 0);
  }

  /** @returns {Seat["outcome"]} */
  outcome() {
    const { result, you } = this.state ?? {};
    if (!result || !you) return undefined;
    if (!result.winner)
      return result.reason === "aborted" ? "aborted" : result.reason === "abandoned" ? "lost" : "drawn";
    return result.winner === you ? "won" : "lost";
  }

  /** @returns {Score} */
  score() {
    const outcome = this.outcome();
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
 * @param {Cell[]} moves
 */
function draw(rules, moves) {
  const board = Array.from({ length: rules.rows }, () => ".".repeat(rules.cols));
  for (const [ply, cell] of moves.entries()) place(board, cell, stoneAt(ply));
  return board;
}
