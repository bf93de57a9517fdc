// The chat.

import { button, fill, h, onSubmit, setText } from "./dom.js";
import { t } from "./i18n.js";
import { nameOf } from "./names.js";
import { chatOf, prefer, preferences } from "./storage.js";

export class ChatBox {
  #log = h("div", { class: "log", role: "log", tabindex: 0, "aria-label": t("Chat") });
  #mute = button("", () => this.#toggle(), "plain");
  /** @type {Chat | undefined} */
  #newest;
  #table;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    const input = h("input", {
      maxlength: 500,
      autocomplete: "off",
      enterkeyhint: "send",
      placeholder: t("Say something"),
      "aria-label": t("Say something"),
    });
    const form = onSubmit(h("form", {}, input, this.#mute), () => {
      const text = input.value.trim();
      if (text) table.ask({ type: "say", text });
      if (table.link?.status === "up") input.value = "";
    });
    this.#table = table;
    this.element = h("div", { class: "chat" }, this.#log, form);
    setText(this.#mute, preferences().muted ? t("Unmute") : t("Mute"));
  }

  #toggle() {
    const muted = !preferences().muted;
    prefer({ muted });
    setText(this.#mute, muted ? t("Unmute") : t("Mute"));
    if (muted) {
      this.#table.model.chat = chatOf(this.#table.game, []);
      fill(this.#log);
    }
    this.#table.ask({ type: muted ? "mute" : "unmute" });
  }

  /** Lines are only added, so that a screen reader reads each once. */
  draw() {
    const { chat, opponent } = this.#table.model;
    this.element.hidden = !this.#table.link || (!!opponent?.computer && chat.length === 0);
    if (chat.at(-1) === this.#newest) return;
    for (const line of chat.slice(this.#newest ? chat.indexOf(this.#newest) + 1 : 0)) {
      const watcher = !line.seat && h("small", {}, t("watching"));
      this.#log.append(h("p", {}, nameOf(line), watcher, h("bdi", {}, line.text)));
    }
    while (this.#log.children.length > chat.length) this.#log.firstChild?.remove();
    this.#newest = chat.at(-1);
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
