// A game that has started: live, or as a replay.

import { boardView } from "../board/input.js";
import { measure } from "../board/picture.js";
import { app, changed } from "../state/app.js";
import { other } from "../state/game.js";
import { chatView } from "./chat.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { movesView } from "./moves.js";
import { playerView } from "./players.js";
import { statusView } from "./status.js";
import { rulesName } from "./words.js";

/**
 * @param {import("../state/session.js").Session} session
 * @param {import("../state/game.js").Game} game
 */
export function gameView(session, game) {
  const { rules, rated, tournament, puzzle } = game.state;
  const near = game.own ?? "x";
  if (puzzle)
    return gameFrame(game, "alone", [
      h(
        "h1",
        {},
        t("Puzzle %s", puzzle.number),
        " · ",
        rulesName(rules),
        " · ",
        t("difficulty %s of 5", puzzle.difficulty),
      ),
      boardView(session, game),
      statusView(session, game),
      movesView(session, game),
    ]);
  return gameFrame(game, "", [
    h(
      "h1",
      {},
      rulesName(rules, null, rated, game.state.turn_ms),
      tournament && [" · ", h("a", { href: `t/${tournament}` }, t("Standings"))],
    ),
    playerView(game, other(near), "top", session.chat),
    boardView(session, game),
    playerView(game, near, "bottom"),
    statusView(session, game),
    movesView(session, game),
    chatView(session, game),
  ]);
}

/**
 * @param {import("../state/game.js").Game} game
 * @param {string} look
 * @param {Child[]} parts
 */
export function gameFrame(game, look, parts) {
  const { width, height } = measure(game.state.rules);
  const drawn = (/** @type {HTMLElement} */ element) => element.style.setProperty("--ratio", String(width / height));
  const looks = ["game", look, game.review && "reviewed", (game.review || game.viewed !== undefined) && "stepping"];
  return h("div", { class: looks.filter(Boolean).join(" "), drawn }, parts);
}

/** @param {KeyboardEvent} event Anywhere on the page. */
export function takeKey(event) {
  const game = (app.shown ?? app.data.replay)?.game ?? app.data.study;
  const isInField = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (!game || app.dialog || event.defaultPrevented || event.altKey || isInField) return;
  /** @type {Record<string, number>} */
  const plies = { ArrowLeft: game.ply - 1, ArrowRight: game.ply + 1, Home: 0, End: Number.POSITIVE_INFINITY };
  if (event.key === "Escape") Object.assign(game, { aimed: undefined, premove: undefined, resigningUntil: 0 });
  else if (event.key in plies) game.view(plies[event.key]);
  else return;
  event.preventDefault();
  changed();
}
