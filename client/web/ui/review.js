// A finished game's review: the chances as a graph, its turning points, and the better moves.

import { changed } from "../state/app.js";
import { turningPoints } from "../state/review.js";
import { analyse } from "../state/router.js";
import { button, errorLine } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { sideName } from "./words.js";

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
    game.viewMain(Math.round(((((event.clientX - left) / width) * WIDTH - 6) / (WIDTH - 12)) * moves.length));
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
 * What went wrong, without the better move.
 * @param {string} who
 * @param {Judgement} judgement
 */
export function faultText(who, { verdict, overlooked }) {
  const faults = {
    mistake: t("%s made a mistake.", who),
    missed_win: t("%s missed a win.", who),
    losing: t("%s's move loses.", who),
  };
  /** @type {Record<string, string>} */
  const tactics = {
    line: t("a line completed with the next stone"),
    open_three: t("an open three"),
    double_four: t("a double four"),
    four_three: t("a four and three"),
    double_three: t("a double three"),
    forbidden: t("a four whose block is forbidden"),
    fours: t("a win by fours"),
    forced_win: t("a forced win"),
  };
  const tactic = tactics[overlooked ?? ""];
  const cause = verdict === "missed_win" ? t("The win was %s.", tactic) : t("The danger was %s.", tactic);
  return [verdict && faults[verdict], tactic && cause].filter(Boolean).join(" ");
}

/**
 * @param {Game} game
 * @param {Judgement[]} moves
 * @param {(lesson: "try" | "show") => void} teach
 */
function verdicts(game, moves, teach) {
  const { ply, state, judged } = game;
  const points = turningPoints(game);
  const next = points.find((point) => point > ply) ?? points[0];
  const fault = judged?.verdict && faultText(sideName(state.rules, game.stoneAt(ply - 1)), judged);
  const chance = (judged ?? (ply === 0 ? moves[0] : undefined))?.chance;
  return [
    h(
      "p",
      { class: fault ? "detail notice" : "detail", role: "status" },
      fault || (chance !== undefined && t("Chances for %s: %s", sideName(state.rules, "x"), `${chance}%`)),
    ),
    h(
      "div",
      { class: "lessons" },
      fault && button(t("Find a better move"), () => teach("try"), "primary"),
      fault && button(t("Show why"), () => teach("show")),
      next === undefined
        ? h("p", { class: "detail" }, t("The computer finds no fault."))
        : button(t("Next turning point"), () => game.viewMain(next), "plain"),
      h("a", { href: "./?puzzle" }, t("Puzzles")),
    ),
  ];
}

/**
 * @param {Game} game
 * @param {(lesson: "try" | "show") => void} [teach] At the shown turning point.
 */
export function reviewView(game, teach = (lesson) => analyse(game, game.ply - 1, { lesson })) {
  const { moves, error } = game.review ?? {};
  const waiting = error ? errorLine(error) : h("p", { class: "detail", role: "status" }, t("Going through the game…"));
  return h("div", { class: "review" }, moves ? [graph(game, moves), verdicts(game, moves, teach)] : waiting);
}
