// The list of moves, the steps through them, and the files.

import { address, button, h, redraw, svg } from "./dom.js";
import { t } from "./i18n.js";
import { cellName } from "./words.js";

export class Moves {
  numbered = false;
  /** @type {import("./pages/review.js").ReviewPanel | undefined} */
  review;
  #panel = h("div", { class: "review" });
  #list = h("ol", { class: "list", tabindex: 0, "aria-label": t("Moves") });
  #files = h("p", { class: "files" });
  #table;
  #changed;

  /**
   * @param {import("./table.js").Table} table
   * @param {() => void} changed
   */
  constructor(table, changed) {
    const { model } = table;
    /** @param {string} label @param {string} d @param {() => number} ply */
    const step = (label, d, ply) =>
      h(
        "button",
        { type: "button", "aria-label": label, title: label, click: () => this.go(ply()) },
        svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d })),
      );
    const numbers = button("1 2 3", () => {
      this.numbered = !this.numbered;
      numbers.setAttribute("aria-pressed", String(this.numbered));
      changed();
    });
    numbers.title = t("Number the stones");
    numbers.setAttribute("aria-label", `1 2 3: ${numbers.title}`);
    numbers.setAttribute("aria-pressed", "false");
    this.#table = table;
    this.#changed = changed;
    const steps = h(
      "div",
      { class: "steps" },
      step(t("Start"), "M4 3v10M12 3L7 8l5 5", () => 0),
      step(t("Back"), "M10 3L5 8l5 5", () => model.ply - 1),
      step(t("Forward"), "M6 3l5 5-5 5", () => model.ply + 1),
      step(t("End"), "M12 3v10M4 3l5 5-5 5", () => Number.POSITIVE_INFINITY),
      numbers,
    );
    this.element = h("div", { class: "moves" }, steps, this.#panel, this.#list, this.#files);
    new ResizeObserver(() => this.#scroll()).observe(this.#list);
  }

  #scroll() {
    const current = this.#list.querySelector("[aria-current]");
    if (current instanceof HTMLElement) this.#list.scrollTop = current.offsetTop - this.#list.clientHeight / 2;
  }

  /** @param {number} ply */
  go(ply) {
    this.#table.model.view(ply);
    this.#changed();
  }

  async #openReview() {
    const { ReviewPanel } = await import("./pages/review.js");
    this.review = new ReviewPanel(this.#table, this.#panel, this.#changed);
  }

  /** @param {State} state */
  draw({ rules, status }) {
    const { model, game } = this.#table;
    if (this.review && this.review.game !== game) {
      this.review = undefined;
      this.#panel.replaceChildren();
    }
    this.review?.draw();
    const redrawn = redraw(this.#list, [model.moves, model.ply, model.times.length, status], () => {
      if (model.moves.length === 0) return [h("li", { class: "empty" }, t("No moves yet."))];
      return model.moves.map((cell, ply) => {
        const time = status === "over" && ply >= model.setup ? model.times[ply] : undefined;
        const attributes = {
          type: "button",
          tabindex: -1,
          "aria-current": ply + 1 === model.ply && "step",
          click: () => this.go(ply + 1),
        };
        const spent = time !== undefined && h("small", {}, `${(time / 1000).toFixed(1)}s`);
        return h("li", {}, h("button", attributes, h("small", {}, String(ply + 1)), cellName(rules, cell), spent));
      });
    });
    if (redrawn) this.#scroll();
    redraw(this.#files, [game, status], () => {
      if (!game) return [];
      const links = ["sgf", "psq", "json"].map((kind) =>
        h("a", { href: address(`g/${game}.${kind}`), download: true }, kind.toUpperCase()),
      );
      const reviews = status === "over" && model.ply > 0 && button(t("Review"), () => this.#openReview(), "plain");
      return [reviews, h("span", {}, t("Download")), ...links];
    });
  }
}
