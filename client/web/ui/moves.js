// The list of moves, the steps through them, and the files.

import { analyse, startGame } from "../state/router.js";
import { preferences } from "../state/storage.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { reviewView } from "./review.js";
import { branchName, cellName } from "./words.js";

/** @import { Game } from "../state/game.js" */

/** @param {Game} game */
export function steps(game) {
  /** @param {string} label @param {string} d @param {number} ply */
  const step = (label, d, ply) => ({
    ...button("", () => game.view(ply), "", { "aria-label": label, title: label }),
    children: [h("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, h("path", { d }))],
  });
  const title = t("Number the stones");
  const numbers = { title, "aria-label": `1 2 3: ${title}`, "aria-pressed": String(game.numbered) };
  return h(
    "div",
    { class: "steps" },
    step(t("Start"), "M4 3v10M12 3L7 8l5 5", 0),
    step(t("Back"), "M10 3L5 8l5 5", game.ply - 1),
    step(t("Forward"), "M6 3l5 5-5 5", game.ply + 1),
    step(t("End"), "M12 3v10M4 3l5 5-5 5", Number.POSITIVE_INFINITY),
    button("1 2 3", () => Object.assign(game, { numbered: !game.numbered }), "", numbers),
  );
}

/** @param {HTMLElement} list Only the list scrolls, and only when the move or its height has changed. */
function showCurrent(list) {
  const current = list.querySelector("[aria-current]");
  const shown = `${current?.textContent} ${list.clientHeight}`;
  if (current instanceof HTMLElement && list.dataset.shown !== shown)
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  list.dataset.shown = shown;
}

/** @param {Game} game */
export function moveList(game) {
  const { rules, status } = game.state;
  const items = game.moves.map((cell, ply) => {
    const time = status === "over" && ply >= game.setup ? game.times[ply] : undefined;
    const spent = time !== undefined && h("small", {}, t("%s s", (time / 1000).toFixed(1)));
    const props = { key: ply, tabindex: -1, "aria-current": ply + 1 === game.ply && "step" };
    return h(
      "li",
      {},
      {
        ...button("", () => game.view(ply + 1), "", props),
        children: [h("small", {}, String(ply + 1)), cellName(rules, cell), spent],
      },
    );
  });
  const props = { class: "list", tabindex: 0, "aria-label": t("Moves"), drawn: showCurrent };
  return h("ol", props, items.length > 0 ? items : h("li", { class: "empty" }, t("No moves yet.")));
}

/** @param {Game} game The comment on the position, and the alternatives for the next move. */
function study(game) {
  const node = game.nodes?.[game.ply];
  if (!node) return false;
  return h(
    "div",
    { class: "study", tabindex: 0, role: "group", "aria-label": t("Comment and variations") },
    node.comment && h("p", {}, node.comment),
    branchButtons(game),
  );
}

/** @param {Game} game */
export function branchButtons(game) {
  const branches = game.nodes?.[game.ply].children.map((child, index) =>
    button(`${branchName(index)}: ${cellName(game.state.rules, child.move)}`, () => game.follow(child)),
  );
  return !!branches && branches.length > 1 && h("div", {}, branches);
}

/** @param {Game} game */
export function playOnButton(game) {
  const { rules, status, result } = game.state;
  const turn = game.stoneAt(game.ply);
  const isOver = game.position().line.length > 0 || (game.viewed === undefined && result?.reason === "full");
  const wish = { type: "play", ...rules, opening: null, opponent: "computer", level: preferences().level, seat: turn };
  const start = () => startGame({ ...wish, position: { board: game.position().board, turn } });
  return status === "over" && button(t("Play on from here"), start, "plain", { disabled: isOver });
}

/**
 * @param {import("../state/session.js").Session} session
 * @param {Game} game
 */
export function movesView({ id }, game) {
  const suitsPsq =
    !/[xo]/.test(game.start?.board.join("") ?? "") && game.stoneAt(0) === "x" && game.moves.every(Boolean);
  const files = ["sgf", ...(suitsPsq ? ["psq"] : []), "json"].map((kind) =>
    h("a", { href: `g/${id}.${kind}`, download: true }, kind.toUpperCase()),
  );
  return h(
    "div",
    { class: "moves" },
    steps(game),
    game.review && reviewView(game),
    study(game),
    moveList(game),
    h(
      "p",
      { class: "files" },
      id && !game.state.puzzle && [h("span", {}, t("Download")), files],
      game.state.puzzle && h("a", { href: "./?puzzle=daily" }, t("Puzzle of the day")),
      game.state.status === "over" && button(t("Analyse"), () => analyse(game, game.ply), "plain"),
      playOnButton(game),
    ),
  );
}
