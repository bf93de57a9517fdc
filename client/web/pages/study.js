// An analysis board: a tree of moves that the player grows, and what the computer says of the position that is shown.

import { changed, refusal } from "../state/app.js";
import { draw, Game, other, sameCell, stateOf } from "../state/game.js";
import { grow, lineThrough, treeOf } from "../state/tree.js";

/** @import { TreeNode } from "../state/tree.js" */

/** Each request is short, so that a new position need not wait for the last. The server goes on where it had stopped. */
const [FIRST_MS, SLICE_MS, SLICES_MAX] = [50, 170, 180];
/** After the server was too busy. */
const ASK_AGAIN_MS = 2000;
const LINES = 3;
const JUDGING_SLICES = 4;
const NEAR_ENOUGH_POINTS = 10;
const PLAY_OUT_MS = 700;

/**
 * @param {KeptStudy} kept
 * @returns {GameRecord}
 */
function recordOf({ rules, position, tree }) {
  const moves = lineThrough(treeOf(tree))
    .slice(1)
    .map(({ move }) => move);
  const players = { x: null, o: null };
  return {
    type: "record",
    game: "",
    status: "over",
    rules,
    position,
    moves,
    players,
    ply: moves.length,
    seq: 0,
    setup: 0,
    clock: null,
    times_ms: null,
    result: null,
  };
}

export class Study extends Game {
  /** @type {"play" | "x" | "o" | "."} What a press on the board does. */
  tool = "play";
  /** @type {{node: TreeNode, played: Move, judgement: Judgement, before: number, outcome: "open" | "wrong" | "right" | "shown"} | undefined} */
  lesson;
  /** @type {WeakMap<TreeNode, {slices: number, analysis?: Analysis, error?: string}>} */
  #findings = new WeakMap();
  #asking = false;
  #timer = 0;

  /** @param {KeptStudy} kept */
  constructor(kept) {
    super(stateOf(recordOf(kept)), performance.now());
    this.show(recordOf(kept), kept.tree);
    this.review = kept.review && { moves: kept.review };
    const path = [];
    for (let row = kept.at; row > 0; row = kept.tree[row][0]) path.unshift(kept.tree[row][1]);
    this.follow(path.reduce(grow, this.node(0)));
    /** It shows a puzzle's solution. */
    this.isSolution = !!kept.line;
    if (kept.line) this.playOut(kept.line);
    if (kept.lesson) this.viewMain(this.ply + 1);
    if (kept.lesson) this.teach(kept.lesson);
  }

  node(ply = this.ply) {
    return /** @type {TreeNode[]} */ (this.nodes)[ply];
  }

  get finding() {
    return this.#findings.get(this.node());
  }

  /** @returns {KeptStudy} An unsolved exercise stays one, or a reload would show its answer. */
  get kept() {
    const asked = this.isUnsolved && this.lesson ? (this.nodes?.indexOf(this.lesson.node) ?? -1) : -1;
    return asked < 0 ? this.asStudy(this.ply) : { ...this.asStudy(asked), lesson: "try" };
  }

  /** While the player looks for a better move, the computer keeps its own to itself. */
  get isUnsolved() {
    return ["open", "wrong"].includes(this.lesson?.outcome ?? "");
  }

  get lines() {
    return this.isUnsolved || this.tool !== "play" ? [] : (this.finding?.analysis?.lines ?? []);
  }

  get hasCursor() {
    return true;
  }

  get canMove() {
    return (
      this.tool !== "play" ||
      !(this.finding?.analysis?.result || (this.isUnsolved && this.node() !== this.lesson?.node))
    );
  }

  /** @returns {Side} */
  get stone() {
    return this.tool === "x" || this.tool === "o" ? this.tool : this.stoneAt(this.ply);
  }

  get overlay() {
    const side = this.stoneAt(this.ply);
    const label = (/** @type {AnalysisLine} */ { winner, plies = 0, chance }) =>
      winner ? `${winner === side ? "+" : "−"}${Math.ceil(plies / 2)}` : String(side === "x" ? chance : 100 - chance);
    return { candidates: this.lines.map((line) => [line.moves[0], label(line)]), branches: [] };
  }

  position() {
    const { forbidden = [], result } = this.finding?.analysis ?? {};
    return { ...super.position(), forbidden, line: result?.line ?? [] };
  }

  /** @param {Cell} cell */
  forbids(cell) {
    return this.tool === "play" && this.position().forbidden.some((forbidden) => sameCell(forbidden, cell));
  }

  /** @param {Cell} cell */
  isFree(cell) {
    return this.tool !== "play" || (this.markAt(cell) === "." && !this.forbids(cell));
  }

  /** @param {number} ply */
  view(ply) {
    // The game's constructor calls this before there is a timer.
    if (#timer in this) this.stop();
    super.view(ply);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** @param {Cell} cell */
  play(cell) {
    if (this.isFree(cell)) this.follow(grow(this.node(), cell));
  }

  /** @param {Move[]} moves They become a variation, which is then shown move by move. */
  playOut(moves) {
    const { ply } = this;
    const step = (/** @type {number} */ to) => {
      this.view(to);
      if (to < ply + moves.length) this.#timer = setTimeout(step, PLAY_OUT_MS, to + 1);
      changed();
    };
    this.follow(moves.reduce(grow, this.node()));
    step(ply);
  }

  /** @param {"try" | "show"} kind At the turning point that is shown. */
  teach(kind) {
    const { judged: judgement, ply } = this;
    if (!judgement) return;
    const before = this.review?.moves?.[ply - 2]?.chance ?? 50;
    this.lesson = {
      node: this.node(ply - 1),
      played: this.node().move,
      judgement,
      before,
      outcome: kind === "try" ? "open" : "shown",
    };
    this.tool = "play";
    this.view(ply - 1);
    if (kind === "show") this.playOut(judgement.line ?? []);
  }

  showAnswer() {
    if (!this.lesson) return;
    this.lesson.outcome = "shown";
    this.follow(grow(this.lesson.node, this.lesson.judgement.best));
  }

  /**
   * @param {Cell} [cell] Without one, the other side is to move.
   * @returns {Position} The shown position, after the tool has been used there.
   */
  changedPosition(cell) {
    const turn = this.stoneAt(this.ply);
    const board = draw(this.state.rules, this.moves.slice(0, this.ply), this.start);
    if (!cell) return { board, turn: other(turn) };
    const marks = [...board[cell[0] - 1]];
    marks[cell[1] - 1] = marks[cell[1] - 1] === this.tool ? "." : this.tool;
    board[cell[0] - 1] = marks.join("");
    return { board, turn };
  }

  /** @param {import("../net/link.js").Link} link Asks it for more, unless enough is known of the shown position. */
  async think(link) {
    const [node, finding] = [this.node(), this.finding ?? { slices: 0 }];
    const hasEnough = finding.error || finding.analysis?.final || finding.slices >= SLICES_MAX;
    if (this.#asking || hasEnough || link.status !== "up" || document.hidden) return;
    const question = { ...this.state.rules, position: this.start, moves: this.moves.slice(0, this.ply) };
    this.#asking = true;
    const reply = await link.request({
      type: "analyze",
      ...question,
      lines: LINES,
      time_ms: finding.slices ? SLICE_MS : FIRST_MS,
    });
    this.#asking = false;
    if (
      reply?.type === "analysis" &&
      (reply.final || reply.depth >= (finding.analysis?.depth ?? 0) || reply.lines[0].winner)
    )
      finding.analysis = reply;
    if (reply?.type === "error") finding.error = refusal(reply);
    if (reply?.type === "error" && ["server_full", "rate_limited"].includes(reply.code))
      setTimeout(() => this.#findings.delete(node) && changed(), ASK_AGAIN_MS);
    this.#findings.set(node, { ...finding, slices: finding.slices + 1 });
    this.#judgeTry();
    changed();
  }

  /** The move that the player has tried is good if it keeps about the chances that there were. */
  #judgeTry() {
    const { lesson, finding } = this;
    const { parent, move } = this.node();
    if (!lesson || !this.isUnsolved || parent !== lesson.node || !finding?.analysis) return;
    const { chance, final, lines, result } = finding.analysis;
    const isKnown = sameCell(move, lesson.judgement.best) || sameCell(move, lesson.played);
    if (!isKnown && !final && finding.slices < JUDGING_SLICES) return;
    const [mover, winner] = [this.stoneAt(this.ply - 1), result?.winner ?? lines[0]?.winner];
    const loss = (lesson.before - chance) * (mover === "x" ? 1 : -1);
    const holds = !winner && lesson.judgement.verdict !== "missed_win" && loss <= NEAR_ENOUGH_POINTS;
    // Where a line could be made at once, a slower win misses it just as the played move did.
    const wins = winner === mover && (!!result || lesson.judgement.overlooked !== "line");
    const isGood = isKnown ? !sameCell(move, lesson.played) : wins || holds;
    lesson.outcome = isGood ? "right" : "wrong";
    if (!isGood) this.view(this.ply - 1);
  }
}
