// A player's line: colour, name, score and clock.

import { piece } from "./board.js";
import { h, redraw, setText, svg } from "./dom.js";
import { t } from "./i18n.js";
import { nameOf } from "./names.js";
import { changeText, clockText, playerName, ratingText, sideName } from "./words.js";

export const LOW_TIME_MS = 10000;

export class PlayerLine {
  #who = h("div", { class: "who" });
  #clock = h("div", { class: "clock", role: "timer" });

  /** @param {string} place */
  constructor(place) {
    this.element = h("div", { class: `player ${place}` }, this.#who, this.#clock);
  }

  /**
   * @param {import("./model.js").Model} model
   * @param {State} state
   * @param {Side} side
   */
  draw(model, state, side) {
    const player = state.players[side];
    const own = side === state.you;
    const score = model.score();
    const points = model.scoreBefore.own + model.scoreBefore.other > 0 ? String(own ? score.own : score.other) : "";
    const note = own ? t("you") : !player?.connected && state.status === "playing" ? t("away") : "";
    const left = model.timeLeft(side, performance.now());
    const label = state.opening ? t("Side not settled") : sideName(state.rules, side);
    const change = state.result?.rating_change?.[side];
    redraw(this.#who, [player, label, note, points, change], () => [
      svg(
        "svg",
        { viewBox: "-.5 -.5 1 1", role: "img", "aria-label": label },
        state.opening ? svg("circle", { class: "unsettled", r: 0.4 }) : piece(state.rules, side, [0, 0]),
      ),
      player?.account
        ? nameOf(player)
        : h("bdi", { class: player?.computer ? "name computer" : "name" }, playerName(player) || label),
      !!player?.rating && h("span", { class: "note" }, ratingText(player)),
      change !== undefined && h("span", { class: change < 0 ? "change notice" : "change" }, changeText(change)),
      note && h("span", { class: "note" }, note),
      points && h("span", { class: "points", title: t("Score") }, points),
    ]);
    this.element.classList.toggle("turn", state.turn === side);
    this.#clock.hidden = left === undefined;
    this.#clock.classList.toggle("low", left !== undefined && left < LOW_TIME_MS);
    setText(this.#clock, clockText(left ?? 0));
  }
}
