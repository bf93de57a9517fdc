// A player's line: colour, name, score and clock.

import { piece } from "../board/picture.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { nameOf } from "./names.js";
import { sound } from "./sound.js";
import { changeText, clockText, ratingText, sideName } from "./words.js";

const LOW_TIME_MS = 10000;
const BUBBLE_MS = 6000;
const warn = () => sound("low");

/**
 * @param {import("../state/game.js").Game} game
 * @param {Side} side
 */
function who(game, side) {
  const { state, scoreBefore } = game;
  const player = state.players[side];
  const own = side === game.own;
  const points = game.own && scoreBefore.own + scoreBefore.other > 0 && String(game.score()[own ? "own" : "other"]);
  const note = own ? t("you") : !player?.connected && state.status === "playing" && t("away");
  const { unsettled } = state;
  const label = unsettled ? t("Side not settled") : sideName(state.rules, side);
  const change = state.result?.rating_change?.[side];
  const stone = unsettled ? h("circle", { class: "unsettled", r: 0.4 }) : piece(state.rules, side, [0, 0]);
  return h(
    "div",
    { class: "who" },
    h("svg", { viewBox: "-.5 -.5 1 1", role: "img", "aria-label": label }, stone),
    nameOf(player?.name ? player : { name: label }),
    !!player?.rating && h("span", { class: "note" }, ratingText(player)),
    change !== undefined && h("span", { class: change < 0 ? "change notice" : "change" }, changeText(change)),
    player?.opening_by_computer && h("span", { class: "note", title: t("The computer played its opening.") }, "*"),
    note && h("span", { class: "note" }, note),
    points && h("span", { class: "points", title: t("Score") }, points),
  );
}

/**
 * @param {import("../state/game.js").Game} game
 * @param {Side} side
 * @param {string} place
 * @param {import("../state/chat.js").Chat} [chat] On a phone it is out of sight, so a new line shows here too.
 */
export function playerView(game, side, place, chat) {
  const now = performance.now();
  const left = game.timeLeft(side, now);
  const isLow = left !== undefined && left < LOW_TIME_MS;
  const line = chat && now - chat.cameAt < BUBBLE_MS && chat.lines.at(-1);
  const warns = isLow && game.myTurn && side === game.own;
  /** @param {HTMLElement} clock */
  const drawn = (clock) => {
    if (warns && !clock.dataset.warned) warn();
    clock.dataset.warned = isLow && (warns || clock.dataset.warned) ? "yes" : "";
  };
  return h(
    "div",
    { class: `player ${place} ${game.state.turn === side ? "turn" : ""}` },
    who(game, side),
    line && !(line.seat && line.seat === game.own) && h("bdi", { class: "bubble", "aria-hidden": "true" }, line.text),
    left !== undefined && h("div", { class: isLow ? "clock low" : "clock", role: "timer", drawn }, clockText(left)),
  );
}
