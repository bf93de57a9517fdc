// One connection to the server, which comes back by itself.

import { app, changed, noteForAll, tell } from "../state/app.js";
import { address, keepLogin, login, preferences, visitor } from "../state/storage.js";
import { lang, t } from "../ui/i18n.js";
import { askAbout } from "./about.js";

const BACK_OFF_MIN_MS = 250;
const BACK_OFF_MAX_MS = 4000;
const STEADY_MS = 5000;
const QUIET_MS = 12000;
const ANSWER_MS = 6000;
/** To come back unasked would undo what someone has meant. */
const FINAL = ["replaced", "kicked", "banned", "idle"];

export class Link {
  /** @type {"connecting" | "up" | "lost" | "ended"} */
  status = "connecting";
  /** @type {{reason: string, message: string} | undefined} */
  farewell;
  paused = false;
  /** It waits for a slow reply, behind which a ping would wait too. */
  patient = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, (reply: Message) => void>} */
  #awaited = new Map();
  /** @type {Set<(nothing: undefined) => void>} */
  #lost = new Set();
  #lastId = 0;
  #attempt = 0;
  #backOff = 0;
  #greetedAt = Number.POSITIVE_INFINITY;
  #timer = 0;
  #listener;

  /** @param {{greeted?(): void, message?(message: Message): void, changed?(): void}} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#open();
  }

  /** Firefox delays each WebSocket after one that failed by up to a minute, so the server is first sought by HTTP. */
  async connect() {
    this.#drop();
    if (this.status === "ended") this.status = "connecting";
    const attempt = this.#attempt;
    const isThere = await askAbout();
    if (attempt !== this.#attempt) return;
    if (isThere) this.#open();
    else this.#lose();
  }

  #open() {
    this.#socket = new WebSocket(address("ws").replace(/^http/, "ws"));
    this.#socket.onmessage = (event) => this.#take(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lose();
    this.#after(ANSWER_MS, () => this.#lose());
  }

  close() {
    this.#drop();
    this.status = "ended";
  }

  /** After a sleep, a socket may look open and be dead. */
  check() {
    if (this.status === "lost" || this.paused || (this.status === "ended" && this.farewell?.reason === "idle"))
      this.connect();
    else if (this.status === "up") this.#probe();
  }

  /**
   * @param {Ask} request
   * @param {(reply: Message) => void} [answered] Not called if the connection is lost first.
   */
  ask(request, answered) {
    if (this.status !== "up") return false;
    if (answered) this.#awaited.set(this.#lastId + 1, answered);
    this.#socket?.send(JSON.stringify({ ...request, id: ++this.#lastId }));
    return true;
  }

  /** Again whenever the name has changed. */
  introduce() {
    this.ask({ type: "hello", lang, visitor: visitor(), name: preferences().name || null });
  }

  /**
   * @param {number} wait
   * @param {() => void} action
   */
  #after(wait, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, wait);
  }

  #probe() {
    if (this.paused || this.patient) return;
    this.ask({ type: "ping" });
    this.#after(ANSWER_MS, () => this.#lose());
  }

  #drop() {
    this.#attempt++;
    clearTimeout(this.#timer);
    this.#awaited.clear();
    for (const resolve of this.#lost) resolve(undefined);
    this.#lost.clear();
    this.paused = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #lose() {
    const steady = performance.now() - this.#greetedAt > STEADY_MS;
    this.#drop();
    this.#greetedAt = Number.POSITIVE_INFINITY;
    this.status = FINAL.includes(this.farewell?.reason ?? "") ? "ended" : "lost";
    this.#backOff = steady ? BACK_OFF_MIN_MS : Math.min(Math.max(this.#backOff * 2, BACK_OFF_MIN_MS), BACK_OFF_MAX_MS);
    // At random, so that a restarted server's players do not all come at once.
    if (this.status === "lost") this.#after(this.#backOff * (0.5 + Math.random() / 2), () => this.connect());
    this.#listener.changed?.();
    changed();
  }

  /** @param {Message} message */
  #take(message) {
    const answered = this.#awaited.get(message.id ?? 0);
    this.#awaited.delete(message.id ?? 0);
    this.#after(QUIET_MS, () => this.#probe());
    if (message.type === "notice" && message.code === "paused") {
      this.paused = true;
      // Its answer will show that the pause is over.
      this.ask({ type: "ping" });
    } else if (message.type !== "notice") {
      this.paused = false;
    }
    if (message.type === "bye") {
      this.farewell = message;
      this.#lose();
      return;
    }
    noteForAll(message);
    if (message.type === "welcome") this.#greet();
    if (answered) answered(message);
    else this.#listener.message?.(message);
    this.#listener.changed?.();
    changed();
  }

  #greet() {
    this.status = "up";
    this.farewell = undefined;
    this.#greetedAt = performance.now();
    this.introduce();
    if (preferences().muted) this.ask({ type: "mute" });
    this.#logIn();
    this.#listener.greeted?.();
  }

  #logIn() {
    const key = login()?.key;
    if (!key) return;
    this.ask({ type: "login", key }, (reply) => {
      if (reply.type !== "error" || reply.code !== "bad_login" || login()?.key !== key) return;
      keepLogin(undefined);
      app.accountGames = [];
      tell(t("You have been signed out. The password may have been changed."));
    });
  }

  /**
   * @param {Ask} request
   * @returns {Promise<Message | undefined>} Nothing if there is no connection.
   */
  request(request) {
    return new Promise((resolve) => {
      this.#lost.add(resolve);
      const answered = (/** @type {Message | undefined} */ reply) => {
        this.#lost.delete(resolve);
        resolve(reply);
      };
      if (!this.ask(request, answered)) answered(undefined);
    });
  }
}
