// One seat's or watcher's way to the server: getting into a game and back into it, and on into the next.

import { Link } from "../net/link.js";
import { t } from "../ui/i18n.js";
import { app, changed, refusal, tell } from "./app.js";
import { Chat } from "./chat.js";
import { Entry } from "./entry.js";
import { Game, outcomeOf } from "./game.js";
import { noteResult } from "./ladder.js";
import { currentGame, forgetSeat, isSelf, keepSeat, login, newNonce, seatIn } from "./storage.js";

const PEEK_EVERY_MS = 1500;

/** @param {Ask} play */
export const challengeGone = ({ to }) => t("Your challenge to %s was declined, or has lapsed.", String(to));

export class Session {
  /** @type {Game | undefined} */
  game;
  /** @type {"loading" | "open" | "waiting" | "game" | "failed" | "signed_out"} Open: it has a seat to offer. */
  phase = "loading";
  /** @type {Summary | undefined} */
  summary;
  /** @type {Waiting | undefined} */
  waiting;
  waitingSince = 0;
  /** @type {Entry | undefined} While it waits for a tournament's games, or plays them. */
  entry;
  /** Why the last request came to nothing. */
  error = "";
  /** What has just happened in the game. */
  note = "";
  /** A request at the board is on its way. */
  asking = false;
  #wasPaused = false;
  #timer = 0;
  #askedForRecord = false;
  #moved;

  /**
   * With a `game`, it only shows that, and has no connection.
   * @param {{id?: string, play?: Ask, game?: Game, watching?: boolean, tournament?: string}} start
   * @param {(session: Session, left?: Game) => void} [moved] It has come to a game, or to a tournament between games.
   */
  constructor({ id = "", play, game, watching = false, tournament }, moved = () => {}) {
    this.id = id;
    this.watching = watching;
    this.entry = tournament ? new Entry(tournament) : undefined;
    /** What it has asked for, until the game starts. */
    this.play = play ?? seatIn(id)?.play;
    this.chat = new Chat(id);
    this.game = game;
    this.#moved = moved;
    if (game) this.phase = "game";
    else
      this.link = new Link({
        greeted: () => this.#enter(),
        message: (message) => this.#take(message),
        changed: () => this.#followLink(),
      });
  }

  /** Whether closing it would cost the player something. */
  get live() {
    const returning = this.phase === "loading" && !!seatIn(this.id)?.token;
    const plays = !!this.game?.pending || (!!this.game?.playsLive && !this.game.state.puzzle);
    const holds = returning || !!this.entry || plays || (!!this.waiting?.invitation && !this.waiting.turn_ms);
    return holds && !!this.link && this.link.status !== "ended";
  }

  close() {
    clearTimeout(this.#timer);
    this.link?.close();
  }

  /** @returns {boolean} False for an invitation that the server would go on holding. */
  cancel() {
    const isKept = this.waiting?.invitation || this.waiting?.turn_ms;
    if (!this.link?.ask({ type: this.waiting?.turn_ms ? "resign" : "leave" }) && isKept) return this.#fail(undefined);
    this.waiting = undefined;
    forgetSeat(this.id);
    return true;
  }

  join() {
    keepSeat(this.id, { nonce: seatIn(this.id)?.nonce ?? newNonce() });
    this.phase = "loading";
    this.link?.introduce();
    this.#enter();
  }

  /** @param {Cell} cell A forbidden one is sent too, since the server says why. */
  move(cell) {
    const { game } = this;
    if (!game?.canMove || game.markAt(cell) !== ".") return;
    game.pending = { cell, seq: game.state.seq };
    this.error = this.note = "";
    this.#sendMove();
  }

  /** @param {Ask} request One at the board. It counts only for the state that the player sees. */
  async act(request) {
    if (!this.game || this.asking) return undefined;
    const { game, seq } = this.game.state;
    this.game.resigningUntil = 0;
    // Someone who asks for the next game has done with this one.
    if (["rematch", "puzzle"].includes(request.type)) this.game.review = this.game.viewed = undefined;
    this.error = this.note = "";
    this.asking = true;
    const reply = await this.link?.request({ ...request, game, seq });
    this.asking = false;
    if (reply) this.#take(reply);
    else this.#fail(reply);
    changed();
    return reply;
  }

  async withdraw() {
    const reply = await this.link?.request({ type: "withdraw" });
    if (reply?.type === "ok") this.entry = this.entry?.stayOut();
    return refusal(reply);
  }

  /** @param {Message | undefined} reply */
  #fail(reply) {
    this.error = refusal(reply);
    return false;
  }

  #sendMove() {
    const { game } = this;
    const pending = game?.pending;
    if (!game || !pending) return;
    const [row, col] = pending.cell;
    this.link?.ask({ type: "move", row, col, seq: pending.seq, game: game.state.game }, (reply) => {
      if (game.pending === pending) game.pending = undefined;
      this.#take(reply);
    });
  }

  #followLink() {
    const paused = !!this.link?.paused;
    if (this.game && paused) this.game.haltedAt ??= performance.now();
    else if (this.game && this.#wasPaused) this.link?.ask({ type: "state" });
    if (this.game) this.game.detached = this.link?.status === "ended";
    if (this.game?.detached) this.game.haltedAt ??= performance.now();
    this.#wasPaused = paused;
  }

  /** Each way in is safe to take again, since it has a token or a nonce. */
  #enter() {
    if (this.game?.state.you) this.id = currentGame(this.id);
    const { id: game, link } = this;
    const seat = this.watching ? undefined : seatIn(game);
    clearTimeout(this.#timer);
    this.#askedForRecord = false;
    if (this.game) this.error = "";
    if (this.entry) link?.ask(this.entry.request(), (reply) => this.#enteredTournament(reply));
    else if (seat?.token) link?.ask({ type: "resume", token: seat.token }, (reply) => this.#resumed(reply));
    else if (seat?.nonce) link?.ask({ type: "join", game, nonce: seat.nonce }, (reply) => this.#joined(reply));
    else if (this.play) link?.ask(this.play, (reply) => this.#entered(reply));
    else link?.ask({ type: "peek", game }, (reply) => this.#peeked(reply));
  }

  /** @param {Message} reply */
  #enteredTournament(reply) {
    if (this.entry?.takeReply(reply) === "again") return this.#enter();
    if (reply.type === "error") this.entry = undefined;
    if (reply.type === "error") tell(refusal(reply));
    this.#entered(reply);
    if (reply.type === "tournament") this.#moved(this, this.game);
  }

  /** @param {Message} reply */
  #entered(reply) {
    if (reply.type === "error") this.phase = reply.code === "login_required" && !this.play ? "signed_out" : "failed";
    this.#take(reply);
    this.#sendMove();
    if (reply.type === "state" && reply.you) this.link?.ask({ type: "missed" });
  }

  /** @param {Message} reply */
  #resumed(reply) {
    if (reply.type !== "error" || !["bad_token", "seat_lost"].includes(reply.code)) return this.#entered(reply);
    if (reply.code === "bad_token" && this.play?.to) return this.#endChallenge(challengeGone(this.play));
    if (reply.code === "bad_token" && seatIn(this.id)?.linked)
      return this.#endChallenge(t("That private link leads to no seat. It may be cut short, or the game may be gone."));
    // A wait for a stranger ends with its connection, and is taken up again.
    if (reply.code === "bad_token") forgetSeat(this.id);
    else keepSeat(this.id, { token: undefined, nonce: undefined, play: undefined, outcome: "lost" });
    if (reply.code === "seat_lost") tell(t("You were away too long, and the computer has taken your seat."));
    if (reply.code === "seat_lost" || this.play?.opponent === "friend" || this.play?.turn_ms) this.play = undefined;
    this.#enter();
  }

  /** @param {Message} reply */
  #joined(reply) {
    if (reply.type !== "error") return this.#entered(reply);
    forgetSeat(this.id);
    if (reply.code === "game_full") tell(t("Someone else has taken the seat, so you are watching."));
    else this.#fail(reply);
    this.#enter();
  }

  /** @param {Message} reply */
  #peeked(reply) {
    const summary = reply.type === "games" ? reply.games[0] : undefined;
    const mayBeOwn = summary && summary.status !== "over" && !this.watching && !summary.watch_only;
    this.entry = mayBeOwn ? Entry.playing(summary) : undefined;
    if (!summary) {
      this.phase = "failed";
      this.error = reply.type === "error" && reply.code === "not_found" ? "" : refusal(reply);
    } else if (this.entry) {
      this.#enter();
    } else if (mayBeOwn && Object.values(summary.players).some(isSelf)) {
      this.link?.ask({ type: "resume", game: this.id }, (answer) => this.#entered(answer));
    } else if (summary.status === "waiting") {
      this.phase = "open";
      this.summary = summary;
      this.#timer = setTimeout(() => this.#enter(), PEEK_EVERY_MS);
    } else {
      this.link?.ask({ type: "watch", game: this.id }, (answer) => this.#entered(answer));
    }
  }

  /** @param {Message} message */
  #take(message) {
    if (this.entry?.take(message) === "over") this.entry = undefined;
    if (message.type === "state") this.#takeState(message);
    else if (message.type === "waiting") this.#takeWaiting(message);
    else if (message.type === "chat") this.chat.take(message);
    else if (message.type === "challenge_over" && message.game === this.id && this.waiting)
      this.#endChallenge(t("%s has declined your challenge.", this.waiting.to ?? ""));
    else if (message.type === "hint" && this.game) this.game.hint = [message.row, message.col];
    else if (message.type === "error") this.#fail(message);
  }

  /** @param {string} cause */
  #endChallenge(cause) {
    this.phase = "failed";
    this.error = cause;
    if (app.shown !== this) tell(this.error);
    this.waiting = this.play = undefined;
    forgetSeat(this.id);
  }

  /** @param {Waiting} waiting */
  #takeWaiting(waiting) {
    this.phase = "waiting";
    this.waiting = waiting;
    this.waitingSince = performance.now();
    this.id = waiting.game;
    const account = (seatIn(this.id)?.token ? seatIn(this.id) : { account: login()?.name })?.account;
    keepSeat(this.id, { token: waiting.token, play: this.play, account, days: !!waiting.turn_ms });
    this.#moved(this);
  }

  /** @param {State} state */
  #takeState(state) {
    const left = this.game;
    const before = left?.state.game === state.game ? left.state : undefined;
    const score = state.you && !state.tournament ? left?.score() : undefined;
    const game = left && before ? left : new Game(state, performance.now(), { score, ...seatIn(state.game) });
    const wished = game.premove;
    game.takeState(state, performance.now());
    this.entry = Entry.after(state, this.entry);
    if (state.result && (state.puzzle || (seatIn(state.game) && !seatIn(state.game)?.outcome))) noteResult(state);
    if (state.you && !state.puzzle) this.#keepSeat(game);
    if (!["look", "player", "resume"].includes(state.event)) this.error = this.note = "";
    this.#remark(state, before);
    if (wished && !game.premove && game.playing) this.note = t("Your premove is dropped.");
    this.chat.follow(state);
    // A puzzle ends with its connection, and is asked for again on the next.
    const play = state.puzzle && { type: "puzzle", number: state.puzzle.number };
    Object.assign(this, { game, id: state.game, phase: "game", waiting: undefined, play });
    if (!before) this.#moved(this, left);
    const premove = game.canMove && game.premove;
    if (premove) game.premove = undefined;
    if (premove) this.move(premove);
    this.#fetchRecord(game);
  }

  /** @param {Game} game */
  #keepSeat({ state, opponent, scoreBefore: score }) {
    // An entrant's token is kept with its tournament. Any other follows its player into each rematch.
    const token =
      state.tournament && !state.withdrawn ? seatIn(state.game)?.token : (state.token ?? seatIn(this.id)?.token);
    const side = state.you ?? undefined;
    const account = side && state.players[side]?.account ? login()?.name : undefined;
    if (!state.tournament && state.game !== this.id && seatIn(this.id))
      keepSeat(this.id, { token: undefined, nonce: undefined, next: state.game });
    keepSeat(state.game, {
      ...{ rules: state.rules, opponent: opponent && { ...opponent, connected: true }, score, side, account },
      settled: !state.unsettled,
      days: !!state.turn_ms,
      ...{ token, nonce: undefined, play: undefined, outcome: outcomeOf(state.result, side) },
    });
  }

  /**
   * @param {State} state
   * @param {State | undefined} before
   */
  #remark({ event, offer, you, result, seq }, before) {
    const hasLapsed = ["resume", "player"].includes(event) && before?.offer && !offer && before.seq === seq;
    if (event === "offer" && you && !offer && (before?.offer?.by ?? you) === you)
      this.note = t("The offer was declined.");
    else if (hasLapsed && you) this.note = t("The offer no longer stands.");
    else if (event === "takeback") this.note = t("The move is taken back.");
    if (result && (event === "move" || event === "end")) app.sounds.push("end");
    else if (event === "start" || event === "move") app.sounds.push(event);
    else if (event === "choose") app.sounds.push("move");
    else if (event === "offer" && offer && offer.by !== you) app.sounds.push("offer");
  }

  /** @param {Game} game */
  #fetchRecord(game) {
    if (!game.needsRecord || this.#askedForRecord) return;
    this.#askedForRecord = true;
    this.link?.ask({ type: "record", game: game.state.game }, (reply) => {
      this.#askedForRecord = false;
      if (reply.type === "record") game.takeRecord(reply);
      if (reply.type === "record" && this.game) this.#fetchRecord(this.game);
    });
  }
}
