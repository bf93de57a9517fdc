// The analysis board. Its address has the position, and the tab's history the whole tree.

import { boardView } from "../board/input.js";
import { publicAddress } from "../net/about.js";
import { app, changed } from "../state/app.js";
import { turningPoints } from "../state/review.js";
import { link } from "../state/router.js";
import { address } from "../state/storage.js";
import { rowsOfLine } from "../state/tree.js";
import { bind, button, errorLine, linkToCopy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gameFrame } from "../ui/game.js";
import { t } from "../ui/i18n.js";
import { branchButtons, moveList, playOnButton, steps } from "../ui/moves.js";
import { faultText, reviewView } from "../ui/review.js";
import { boardButton } from "../ui/status.js";
import { cellName, resultText, rulesName, sideName } from "../ui/words.js";
import { saveFile } from "./downloads.js";
import { askForRules } from "./new_game.js";
import { Study } from "./study.js";
import { queryOf, sgfOf, studyOfQuery } from "./study_formats.js";

/** Safari refuses more than a hundred changes of the history in ten seconds. */
const KEEP_EVERY_MS = 200;
let keptAt = 0;
let keptText = "";

/** @param {Study} study */
function keep(study, atOnce = false) {
  if (!atOnce && performance.now() - keptAt < KEEP_EVERY_MS) return;
  const { kept } = study;
  const isShown = app.data.study === study && new URLSearchParams(location.search).has("analyse");
  if (!isShown || JSON.stringify(kept) === keptText) return;
  [keptAt, keptText] = [performance.now(), JSON.stringify(kept)];
  history.replaceState({ study: kept }, "", address(`./${queryOf(study)}`));
}

/**
 * A board with moves stays in the history, so that Back leads to it.
 * @param {Study} study
 * @param {Rules} rules
 * @param {Position} [position]
 */
function restart(study, rules, position) {
  keep(study, true);
  if (study.node(0).children.length > 0 || study.node(0).comment) history.pushState(null, "");
  study.stop();
  app.data.study = Object.assign(
    new Study({ rules: { ...rules, opening: undefined }, position, tree: rowsOfLine([]), at: 0 }),
    { since: study.since, tool: position ? study.tool : "play" },
  );
  keep(app.data.study, true);
}

/**
 * @param {Study} study
 * @param {Pick<AnalysisLine, "chance" | "winner" | "plies">} line
 */
function prospect({ state: { rules } }, { chance, winner, plies = 0 }) {
  const ahead = chance >= 50 ? "x" : "o";
  if (winner) return t("%s wins in %s", sideName(rules, winner), Math.ceil(plies / 2));
  return `${sideName(rules, ahead)} ${Math.max(chance, 100 - chance)}%`;
}

/** @param {Study} study */
function describe(study) {
  const { rules } = study.state;
  const { analysis } = study.finding ?? {};
  const toMove = t("%s to move", sideName(rules, study.stoneAt(study.ply)));
  if (study.tool !== "play") return [t("Set up a position"), toMove];
  if (analysis?.result) return resultText({ ...study.state, result: analysis.result }, undefined);
  if (!analysis) return [toMove, ""];
  return [prospect(study, analysis.lines[0]), analysis.final ? toMove : `${toMove} · ${t("depth %s", analysis.depth)}`];
}

/**
 * @param {Study} study
 * @param {NonNullable<Study["lesson"]>} lesson
 */
function describeLesson(study, { node, judgement, outcome }) {
  const { rules } = study.state;
  const who = sideName(rules, study.stoneAt(study.nodes?.indexOf(node) ?? 0));
  return {
    open: [t("Find a better move for %s", who), faultText(who, judgement)],
    wrong: [t("That is no better. Try another move."), faultText(who, judgement)],
    right: [t("Yes, that is better."), ""],
    shown: [t("Better was %s.", cellName(rules, judgement.best)), faultText(who, judgement)],
  }[outcome];
}

/** @param {Study} study */
function lessonButtons(study) {
  const ply = study.nodes?.indexOf(study.lesson?.node ?? study.node(0)) ?? 0;
  const next = turningPoints(study).find((point) => point > ply + 1);
  const goOn = () => {
    study.lesson = undefined;
    study.viewMain(next ?? 0);
  };
  if (study.isUnsolved) return button(t("Show the answer"), () => study.showAnswer());
  return [
    next && button(t("Next turning point"), goOn),
    h("a", { class: "button primary", href: "./?puzzle" }, t("Solve puzzles")),
  ].map((control) => control || false);
}

/** @param {Study} study */
function linesView(study) {
  const rows = study.lines.map((line, index) => ({
    ...button("", () => study.play(line.moves[0]), "", { key: index }),
    children: [
      h("b", {}, prospect(study, line)),
      h("span", {}, line.moves.map((cell) => cellName(study.state.rules, cell)).join(" ")),
    ],
  }));
  return (
    !study.isUnsolved &&
    study.tool === "play" &&
    h("div", { class: "lines", role: "group", "aria-label": t("Best moves") }, rows)
  );
}

/** @param {Study} study */
function tools(study) {
  const { rules } = study.state;
  const tool = (/** @type {string} */ label, /** @type {Study["tool"]} */ name) =>
    button(label, () => Object.assign(study, { tool: name, lesson: undefined }), "", {
      "aria-pressed": String(study.tool === name),
    });
  if (study.tool === "play")
    return !!study.isSolution && h("a", { class: "button primary", href: "./?puzzle" }, t("Next puzzle"));
  return [
    tool(sideName(rules, "x"), "x"),
    tool(sideName(rules, "o"), "o"),
    tool(t("Erase"), "."),
    button(t("Change the turn"), () => restart(study, rules, study.changedPosition())),
    button(t("Done"), () => Object.assign(study, { tool: "play" }), "primary"),
  ];
}

/**
 * @param {Study} study
 * @param {import("../board/input.js").Mover} mover
 */
function statusView(study, mover) {
  const { lesson, finding } = study;
  const [headline, detail] = lesson ? describeLesson(study, lesson) : describe(study);
  const chance = study.isUnsolved ? 50 : (finding?.analysis?.chance ?? 50);
  const words = h("div", { role: lesson && "status" }, h("h2", {}, headline), h("p", { class: "detail" }, detail));
  return h(
    "div",
    { class: "status" },
    h(
      "div",
      { class: "now" },
      h("div", { class: "words" }, words, errorLine(finding?.error ?? app.error)),
      boardButton(mover, study),
    ),
    h(
      "svg",
      { class: "balance", viewBox: "0 0 100 3", "aria-hidden": "true" },
      h("rect", { width: chance, height: 3 }),
    ),
    h("div", { class: "buttons tools" }, lesson ? lessonButtons(study) : tools(study)),
    linesView(study),
  );
}

/** @param {Study} study */
function movesView(study) {
  const node = study.node();
  const comment = bind({ comment: node.comment }, "comment", (text) => Object.assign(node, { comment: text }));
  const plain = (/** @type {string} */ label, /** @type {() => unknown} */ act) => button(label, act, "plain");
  return h(
    "div",
    { class: "moves" },
    steps(study),
    study.review && !study.lesson && reviewView(study, (kind) => study.teach(kind)),
    h(
      "div",
      { class: "study" },
      !study.isUnsolved && branchButtons(study),
      h("textarea", { rows: 1, placeholder: t("Comment"), "aria-label": t("Comment"), ...comment }),
    ),
    moveList(study),
    h(
      "p",
      { class: "files" },
      plain(t("Set up stones"), () => Object.assign(study, { tool: "x", lesson: undefined })),
      plain(t("New board"), () => askForRules(study.state.rules, (rules) => restart(study, rules))),
      plain(t("Link"), () => Object.assign(app.fields, { sharing: app.fields.sharing ? "" : "yes" })),
      plain(t("Save as SGF"), () => saveFile("analysis.sgf", [sgfOf(study, study.node(0))])),
      playOnButton(study),
    ),
    app.fields.sharing && linkToCopy(t("A link to this position"), publicAddress(queryOf(study))),
  );
}

/** @param {Study} study */
function view(study) {
  const mover = {
    move: (/** @type {Cell} */ cell) =>
      study.tool === "play" ? study.play(cell) : restart(study, study.state.rules, study.changedPosition(cell)),
  };
  // A lesson ends once the player has gone elsewhere.
  if (study.lesson && !study.nodes?.slice(0, study.ply + 1).includes(study.lesson.node)) study.lesson = undefined;
  queueMicrotask(() => study.think(link()));
  keep(study);
  return gameFrame(study, study.lesson ? "alone lesson" : "alone", [
    h("h1", {}, t("Analysis board"), " · ", rulesName(study.state.rules)),
    boardView(mover, study),
    statusView(study, mover),
    movesView(study),
  ]);
}

/** @type {Page} */
export const analysisPage = {
  everyMs: KEEP_EVERY_MS,
  open() {
    const kept = history.state?.study ?? studyOfQuery(app.route.query);
    keptText = "";
    app.error = kept ? "" : t("The position in that link is damaged, so the board is empty.");
    app.data.study = new Study(kept ?? studyOfQuery(new URLSearchParams()));
  },
  close: ({ study }) => study?.stop(),
  refresh: async () => changed(),
  view: ({ study }) => view(/** @type {Study} */ (study)),
};
