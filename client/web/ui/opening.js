// The steps of an opening: what to do now, in a sentence, and the buttons for it.

import { t } from "./i18n.js";
import { playerName, sideName } from "./words.js";

/**
 * @param {State} state
 * @param {OpeningStep} opening
 * @returns {[headline: string, detail: string]}
 */
function describePlacing({ rules, stone = "x", unsettled }, { within, outside, left = 1 }) {
  const colour = sideName(rules, stone);
  const even = unsettled ? t("Keep the position balanced: your opponent then chooses a side.") : "";
  if (within === 0) return [t("Place %s in the centre", colour), t("It is the shaded point.")];
  if (within !== undefined || outside !== undefined) return [t("Place %s in the shaded area", colour), even];
  return [left > 1 ? t("Place a stone for %s (%s to go)", colour, left) : t("Place %s anywhere", colour), even];
}

/**
 * @param {State} state
 * @param {OpeningStep} opening
 */
function describeChoice({ rules, stone = "x" }, { choices = [], count }) {
  const next = t("%s moves next.", sideName(rules, stone));
  if (count) return t("Black must propose fifth stones, %s in all, and White picks one of them.", count);
  return choices.includes("propose")
    ? `${next} ${t("After the fifth stone the sides may change once more. If you propose ten fifth stones, you stay Black, and your opponent picks one.")}`
    : next;
}

/**
 * @param {State} state
 * @param {OpeningStep} opening
 * @returns {[headline: string, detail: string]}
 */
export function describeOpening(state, opening) {
  const actor = playerName(state.players[state.turn ?? "x"]);
  const about = state.unsettled ? t("The sides can still change.") : "";
  /** @type {Record<string, [string, string]>} */
  const own = {
    place: describePlacing(state, opening),
    choose: [t("Choose your side"), describeChoice(state, opening)],
    declare: [
      t("How many fifth stones?"),
      t("Black must propose that many, and more is harder. Your opponent then chooses a side."),
    ],
    propose: [
      t("Propose a fifth stone (%s to go)", opening.left ?? 0),
      t("Your opponent picks the worst for you, so each must be good."),
    ],
    pick: [
      t("Pick one of the numbered stones"),
      t("Take the one that is worst for Black. It stays, and then you move."),
    ],
  };
  /** @type {Record<string, string>} */
  const others = {
    place: t("%s is placing a stone", actor),
    choose: t("%s is choosing a side", actor),
    declare: t("%s is declaring the number of fifth stones", actor),
    propose: t("%s is proposing fifth stones", actor),
    pick: t("%s is picking the fifth stone", actor),
  };
  if (!others[opening.step]) return [t("%s to move", actor), t("This step of the opening needs a newer page.")];
  return state.turn === state.you ? own[opening.step] : [others[opening.step], about];
}

/**
 * @param {State} state
 * @returns {[label: string, request: Ask][]} The answers that are no cell.
 */
export function openingAnswers({ opening, rules }) {
  /** @type {Record<string, string>} */
  const labels = {
    x: t("Take %s", sideName(rules, "x")),
    o: t("Take %s", sideName(rules, "o")),
    more: t("Add two stones"),
    propose: t("Propose ten"),
  };
  if (opening?.choices) return opening.choices.map((take) => [labels[take] ?? take, { type: "choose", take }]);
  return Array.from({ length: opening?.most ?? 0 }, (_, index) => [
    String(index + 1),
    { type: "declare", count: index + 1 },
  ]);
}
