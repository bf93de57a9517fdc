// One game's way to the server: taking a seat, getting it back, and what a player can ask for.

import { t } from "./i18n.js";
import { Link } from "./link.js";
import { Model } from "./model.js";
import { isSelf } from "./self.js";
import { chatOf, currentGame, forgetSeat, keepPart, keepSeat, partIn, preferences, seatIn } from "./storage.js";

const PEEK_EVERY_MS = 1500;

export function newNonce() {
  return btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(18))));
}

export class Table {
  model = new Model();
  /** @type {"loading" | "open" | "waiting" | "game" | "failed"} Open: it has a seat to offer. */
  phase = "loading";
  /** @type {Summary | undefined} */
  summary;
  /** @type {Waiting | undefined} */
  waiting;
  waitingSince = 0;
  /** A sentence on the last request. */
  notice = "";
  announcement = "";
  #wasPaused = false;
  /** @type {Ask | undefined} */
  #play;
  #timer = 0;
  #askedForRecord = false;
  #unasked;
  #changed;

  /**
   * @param {{game?: string, play?: Ask, record?: GameRecord, watching?: boolean, tournament?: string, unasked?: boolean}} start
   * @param {(table: Table, message?: Message) => void} changed
   */
  constructor({ game = "", play, record, watching = false, tournament = "", unasked = false }, changed) {
    this.#unasked = unasked;
    this.tournament = tournament;
    /** Whether it waits for the tournament's games. */
    this.entered = !!tournament;
    this.game = game;
    this.watching = watching;
    this.#play = play ? { nonce: newNonce(), ...play } : seatIn(game)?.play;
    this.#changed = changed;
    this.model.scoreBefore = seatIn(game)?.score ?? this.model.scoreBefore;
    this.model.chat = chatOf(game);
    if (record) {
      this.model.showRecord(record);
      this.phase = "game";
      return;
    }
    this.link = new Link({
      greeted: () => this.#enter(),
      message: (message) => this.#take(message),
      changed: () => this.#followLink(),
    });
  }

  /** What it has asked for, until the game starts. */
  get play() {
    return this.#play;
  }

  /** Whether leaving it would cost the player something. */
  get live() {
    const returning = this.phase === "loading" && !!seatIn(this.game)?.token;
    return (
      this.link?.status !== "ended" && (returning || this.entered || this.model.playing || !!this.waiting?.invitation)
    );
  }

  close() {
    clearTimeout(this.#timer);

    this.link?.close();
  }

  /** @returns {boolean} False for an invitation that the server would go on holding. */
  cancel() {
    if (!this.link?.ask({ type: "leave" }) && this.waiting?.invitation) return false;
    this.waiting = undefined;
    forgetSeat(this.game);
    return true;
  }

  join() {
    keepSeat(this.game, { nonce: seatIn(this.game)?.nonce ?? newNonce() });
    this.link?.introduce();
    this.#enter();
  }

  /** @param {Cell} cell */
  move(cell) {
    const { state, canMove } = this.model;
    if (!state || !canMove || state.board[cell[0] - 1]?.[cell[1] - 1] !== ".") return;
    this.model.pending = { cell, seq: state.seq };
    this.notice = "";
    this.#sendMove();
    this.#changed(this);
  }

  /** @param {Ask} request One that is not safe to send again. */
  ask(request) {
    // With these, the request counts only for the state that the player sees.
    const { game, seq } = this.model.state ?? {};
    const bound = ["choose", "takeback", "resign"].includes(request.type) ? { ...request, game, seq } : request;
    this.notice = this.link?.ask(bound) ? "" : t("That needs the connection. Try again once it is back.");
    this.#changed(this);
  }

  #sendMove() {
    const { pending, state } = this.model;
    if (!pending || !state) return;
    const [row, col] = pending.cell;
    this.link?.ask({ type: "move", row, col, seq: pending.seq, game: state.game }, (reply) => {
      if (this.model.pending === pending) this.model.pending = undefined;
      this.#take(reply);
    });
  }

  #followLink() {
    if (this.link?.paused || this.link?.status !== "up") this.model.haltedAt ??= performance.now();
    else if (this.#wasPaused && this.phase === "game") this.link.ask({ type: "state" });
    this.#wasPaused = !!this.link?.paused;
    this.#changed(this);
  }

  /** Each way in is safe to take again, since it has a token or a nonce. */
  #enter() {
    if (this.model.state?.you) this.game = currentGame(this.game);
    const { game } = this;
    const seat = this.watching ? undefined : seatIn(game);
    clearTimeout(this.#timer);
    this.#askedForRecord = false;
    if (this.entered) this.#enterTournament();
    else if (this.#unasked) this.#returnIfFree();
    else if (seat?.token) this.link?.ask({ type: "resume", token: seat.token }, (reply) => this.#resumed(reply));
    else if (seat?.nonce) this.link?.ask({ type: "join", game, nonce: seat.nonce }, (reply) => this.#joined(reply));
    else if (this.#play) this.link?.ask(this.#play, (reply) => this.#entered(reply));
    else this.link?.ask({ type: "peek", game }, (reply) => this.#peeked(reply));
  }

  /** The account may have carried the game to another device. */
  async #returnIfFree() {
    const reply = await this.link?.request({ type: "peek", game: this.game });
    const players = reply?.type === "games" ? Object.values(reply.games[0].players) : [];
    this.#unasked = !reply;
    if (players.some((player) => isSelf(player) && player?.connected)) this.close();
    else if (reply) this.#enter();
  }

  #enterTournament() {
    const { tournament } = this;
    const { token, nonce = newNonce() } = partIn(tournament);
    keepPart(tournament, { nonce });
    this.link?.ask(token ? { type: "resume", token } : { type: "enter", tournament, nonce }, (reply) => {
      if (reply.type === "error") this.#leaveTournament();
      // One who has withdrawn before the start is forgotten, and enters anew.
      if (reply.type === "error" && reply.code === "bad_token" && partIn(tournament).withdrawn) this.entered = true;
      keepPart(tournament, { withdrawn: undefined });
      if (reply.type === "error" && this.entered) return this.#enterTournament();
      this.#take(reply);
      this.#sendMove();
    });
  }

  #leaveTournament() {
    this.entered = false;
    keepPart(this.tournament, { token: undefined, nonce: undefined });
  }

  withdraw() {
    this.link?.ask({ type: "withdraw" }, (reply) => (reply.type === "ok" ? this.#stayOut() : this.#take(reply)));
  }

  /** The entrant's token is kept, but is sent again only when the player asks to come back in. */
  #stayOut() {
    this.entered = false;
    keepPart(this.tournament, { withdrawn: true });
    this.#changed(this);
  }

  /** @param {Tournament} standing */
  #takeTournament({ token, name, status }) {
    if (token) keepPart(this.tournament, { token, name });
    if (status === "over" || status === "cancelled") this.#leaveTournament();
  }

  /** @param {Message} reply */
  #entered(reply) {
    if (reply.type === "error") this.phase = "failed";
    this.#take(reply);
    this.#sendMove();
  }

  /** @param {Message} reply */
  #resumed(reply) {
    if (reply.type !== "error" || !["bad_token", "seat_lost"].includes(reply.code)) return this.#entered(reply);
    // A wait for a stranger ends with its connection, and is taken up again.
    if (reply.code === "bad_token") forgetSeat(this.game);
    else keepSeat(this.game, { token: undefined, nonce: undefined, play: undefined, outcome: "lost" });
    if (reply.code === "seat_lost") this.notice = t("You were away too long, and the computer has taken your seat.");
    if (reply.code === "seat_lost" || this.#play?.opponent === "friend") this.#play = undefined;
    this.#enter();
  }

  /** @param {Message} reply */
  #joined(reply) {
    if (reply.type !== "error") return this.#entered(reply);
    forgetSeat(this.game);
    this.notice =
      reply.code === "game_full"
        ? t("Someone else has taken the seat, so you are watching.")
        : t("Sorry: %s.", reply.message);
    this.#enter();
  }

  /** @param {Summary} summary One that the account plays, perhaps from another device so far. */
  #isOwn({ status, players, tournament }) {
    return (
      !this.watching &&
      status !== "over" &&
      !(tournament && partIn(tournament).token && !partIn(tournament).withdrawn) &&
      (isSelf(players.x) || isSelf(players.o))
    );
  }

  /** @param {Message} reply */
  #peeked(reply) {
    if (reply.type !== "games") {
      this.phase = "failed";
      this.notice = reply.type === "error" && reply.code !== "not_found" ? reply.message : "";
    } else if (this.#isOwn(reply.games[0])) {
      this.link?.ask({ type: "resume", game: this.game }, (answer) => this.#entered(answer));
    } else if (reply.games[0].status === "waiting") {
      this.phase = "open";
      this.watching ||= !!reply.games[0].watch_only;
      this.summary = reply.games[0];
      this.#timer = setTimeout(() => this.#enter(), PEEK_EVERY_MS);
    } else {
      this.link?.ask({ type: "watch", game: this.game }, (answer) => this.#entered(answer));
    }
  }

  /** @param {Message} message */
  #take(message) {
    if (message.type === "state") this.#takeState(message);
    else if (message.type === "waiting") this.#takeWaiting(message);
    else if (message.type === "chat") chatOf(this.game, this.model.takeChat(message));
    else if (message.type === "tournament") this.#takeTournament(message);
    else if (message.type === "challenge_over" && message.game === this.game && this.waiting) this.#takeRefusal();
    else if (message.type === "hint") this.model.hint = [message.row, message.col];
    else if (message.type === "error") this.notice = t("Sorry: %s.", message.message);
    else if (message.type === "notice" && message.code !== "paused") this.announcement = message.message;
    if (message.type === "notice" && message.code === "removed") this.#leaveTournament();
    if (message.type === "notice" && message.code === "withdrawn") this.#stayOut();
    this.#changed(this, message);
  }

  #takeRefusal() {
    this.phase = "failed";
    this.notice = t("Your challenge was declined.");
    this.waiting = this.#play = undefined;
    forgetSeat(this.game);
  }

  /** @param {Waiting} waiting */
  #takeWaiting(waiting) {
    this.phase = "waiting";
    this.waiting = waiting;
    this.waitingSince = performance.now();
    this.game = waiting.game;
    keepSeat(this.game, { token: waiting.token, play: this.#play });
  }

  /** @param {State} state */
  #takeState(state) {
    const before = this.model.state;
    // An entrant's token is kept with the tournament.
    if (state.withdrawn && this.entered) this.#stayOut();
    const given = state.tournament && !state.withdrawn ? undefined : state.token;
    const token = this.entered ? undefined : (given ?? seatIn(this.game)?.token);
    if (this.entered && state.token) keepPart(this.tournament, { token: state.token });
    if (state.tournament && state.game !== this.game) this.model = new Model();
    const declined = state.event === "offer" && !state.offer && (before?.offer?.by ?? state.you) === state.you;
    // The token follows its player into each rematch.
    if (state.you && !state.tournament && state.game !== this.game && seatIn(this.game)) {
      keepSeat(this.game, { token: undefined, nonce: undefined, next: state.game });
    }
    if (before && state.event !== "look" && state.event !== "player") this.notice = "";
    if (declined && state.you) this.notice = t("The offer was declined.");
    if (state.event === "takeback") this.notice = t("The move is taken back.");
    this.model.takeState(state, performance.now());
    this.model.scoreBefore = seatIn(state.game)?.score ?? this.model.scoreBefore;
    this.phase = "game";
    this.game = state.game;
    this.waiting = this.#play = undefined;
    if (state.you) {
      const { opponent, scoreBefore: score } = this.model;
      const known = { rules: state.rules, opponent: opponent && { ...opponent, connected: true }, score };
      keepSeat(this.game, { ...known, token, nonce: undefined, play: undefined, outcome: this.model.outcome() });
    }
    this.#fetchRecord();
  }

  #fetchRecord() {
    if (!this.model.needsRecord || this.#askedForRecord) return;
    this.#askedForRecord = true;
    this.link?.ask({ type: "record" }, (reply) => {
      this.#askedForRecord = false;
      if (reply.type !== "record") return;
      this.model.takeRecord(reply);
      this.#fetchRecord();
    });
  }
}
