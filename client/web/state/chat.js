// The chat of a game and its rematches. It lasts as long as the tab.

import { refusal } from "./app.js";
import { keepInTab, keptInTab } from "./storage.js";

const LINES_MAX = 200;

export class Chat {
  /** @type {Fields} */
  fields = {};
  error = "";
  sending = false;
  /** When the newest line came. */
  cameAt = Number.NEGATIVE_INFINITY;
  #game;

  /** @param {string} game */
  constructor(game) {
    this.#game = game;
    /** @type {ChatLine[]} */
    this.lines = keptInTab(game) ?? [];
  }

  /** @param {State} state */
  follow({ game, tournament }) {
    if (game === this.#game) return;
    this.#game = game;
    if (tournament || this.lines.length === 0) this.lines = keptInTab(game) ?? [];
    else keepInTab(game, this.lines);
  }

  /** @param {ChatLine} line After a drop, the server sends the last ones again. */
  take(line) {
    if (line.number && this.lines.some(({ number }) => number === line.number)) return;
    this.lines = [...this.lines, line].sort((a, b) => (a.number ?? 0) - (b.number ?? 0)).slice(-LINES_MAX);
    this.cameAt = performance.now();
    keepInTab(this.#game, this.lines);
  }

  /**
   * What is typed stays until the server has taken it.
   * @param {import("../net/link.js").Link} link
   */
  async send(link) {
    const text = this.fields.text?.trim();
    if (!text || this.sending) return;
    this.sending = true;
    const reply = await link.request({ type: "say", text });
    this.sending = false;
    this.error = refusal(reply);
    if (reply?.type !== "chat") return;
    this.take(reply);
    if (this.fields.text.trim() === text) this.fields.text = "";
  }
}
