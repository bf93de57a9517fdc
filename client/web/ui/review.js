// A finished game's review: the chances as a graph, its turning points, and the better moves.

import { changed } from "../state/app.js";
import { button, errorLine } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { cellName, sideName } from "./words.js";

/** @import { Game } from "../state/game.js" */

const [WIDTH, HEIGHT] = [320, 72];

/**
 * @param {Game} game
 * @param {Judgement[]} moves
 */
function graph(game, moves) {
  const x = (/** @type {number} */ at) => 6 + ((WIDTH - 12) * at) / moves.length;
  const y = (/** @type {number} */ chance) => 5 + ((HEIGHT - 10) * (100 - chance)) / 100;
  const line = [moves[0], ...moves].map(({ chance }, at) => `${x(at)} ${y(chance)}`).join("L");
  const click = (/** @type {MouseEvent} */ event) => {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    game.view(Math.round(((((event.clientX - left) / width) * WIDTH - 6) / (WIDTH - 12)) * moves.length));
    changed();
  };
  return h(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": t("The first player's chances, move by move"),
      click,
    },
    h("path", { class: "area", d: `M${x(0)} ${y(50)}L${line}V${y(50)}Z` }),
    h("path", { class: "axis", d: `M0 ${y(50)}H${WIDTH}M${x(game.ply)} 0V${HEIGHT}` }),
    h("path", { class: "curve", d: `M${line}` }),
    moves.map(
      ({ chance, verdict }, at) => verdict && h("circle", { class: verdict, cx: x(at + 1), cy: y(chance), r: 4 }),
    ),
  );
}

/**
 * @param {Game} game
 * @param {Judgement[]} moves
 */
function verdicts(game, moves) {
  const { ply, state } = game;
  const { chance, verdict, best } = moves[ply - 1] ?? { ...moves[0], verdict: null };
  const [who, better] = [sideName(state.rules, game.stoneAt(ply - 1)), cellName(state.rules, best)];
  const faults = {
    mistake: t("%s made a mistake. Better was %s.", who, better),
    missed_win: t("%s missed a win, with %s.", who, better),
    losing: t("%s's move loses. Better was %s.", who, better),
  };
  const points = moves.flatMap((move, at) => (move.verdict ? [at + 1] : []));
  const next = points.find((point) => point > ply) ?? points[0];
  return [
    next === undefined
      ? h("p", { class: "detail" }, t("The computer finds no fault."))
      : button(t("Next turning point"), () => game.view(next), "plain"),
    h(
      "p",
      { class: verdict ? "detail notice" : "detail", role: "status" },
      verdict && `${faults[verdict] ?? ""} `,
      t("Chances for %s: %s", sideName(state.rules, "x"), `${chance}%`),
    ),
  ];
}

/** @param {Game} game */
export function reviewView(game) {
  const { moves, error } = game.review ?? {};
  const waiting = error ? errorLine(error) : h("p", { class: "detail", role: "status" }, t("Going through the game…"));
  return h("div", { class: "review" }, moves ? [graph(game, moves), verdicts(game, moves)] : waiting);
}
