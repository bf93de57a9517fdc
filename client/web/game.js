// A game that has started: live, or as a replay.

import { ChatBox } from "./chat.js";
import { h, setText } from "./dom.js";
import { t } from "./i18n.js";
import { other } from "./model.js";
import { Moves } from "./moves.js";
import { LOW_TIME_MS, PlayerLine } from "./players.js";
import { Pointer } from "./pointer.js";
import { sound } from "./sound.js";
import { Status } from "./status.js";
import { rulesName } from "./words.js";

const TICK_MS = 100;

/**
 * @param {import("./table.js").Table} table
 * @param {Rules} rules
 * @returns {View}
 */
export function gameView(table, rules) {
  const { model } = table;
  const pointer = new Pointer(table, rules, update);
  const status = new Status(table, update);
  const moves = new Moves(table, update);
  const chat = new ChatBox(table);
  const [top, bottom] = [new PlayerLine("top"), new PlayerLine("bottom")];
  const title = h("span", {}, rulesName(rules));
  const tournament = model.state?.tournament;
  const element = h(
    "div",
    { class: "game" },
    h("h1", {}, title, tournament && " · ", tournament && h("a", { href: `t/${tournament}` }, t("Standings"))),
    top.element,
    pointer.element,
    bottom.element,
    status.element,
    moves.element,
    chat.element,
  );
  const ticker = setInterval(tick, TICK_MS);
  let wasLow = true;

  function tick() {
    const { state } = model;
    if (!state) return;
    const near = state.you ?? "x";
    const low = model.myTurn && (model.timeLeft(near, performance.now()) ?? LOW_TIME_MS) < LOW_TIME_MS;
    top.draw(model, state, other(near));
    bottom.draw(model, state, near);
    status.draw(state, pointer.ready);
    if (low && !wasLow) sound("low");
    wasLow = low;
  }

  function update() {
    if (!model.state) return;
    const numbered = moves.numbered ? model.moves.slice(0, model.ply) : [];
    pointer.board.draw({
      ...model.position(),
      numbered,
      hint: moves.review?.better(model.ply) ?? (model.viewed === undefined ? model.hint : undefined),
    });
    setText(title, rulesName(rules, null, model.state.rated));
    pointer.draw();
    moves.draw(model.state);
    chat.draw();
    tick();
  }

  /** @param {KeyboardEvent} event */
  function step(event) {
    /** @type {Record<string, number>} */
    const plies = { ArrowLeft: model.ply - 1, ArrowRight: model.ply + 1, Home: 0, End: Number.POSITIVE_INFINITY };
    if (event.defaultPrevented || event.altKey || event.target instanceof HTMLInputElement || !(event.key in plies))
      return;
    event.preventDefault();
    moves.go(plies[event.key]);
  }

  element.style.setProperty("--ratio", String(pointer.board.ratio));
  document.addEventListener("keydown", step);
  return {
    element,
    update,
    close() {
      clearInterval(ticker);
      document.removeEventListener("keydown", step);
    },
  };
}
