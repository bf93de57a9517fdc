// The games on the home page: the server's, and one's own.

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { badge } from "./names.js";
import { playerName, ratingText, rulesName } from "./words.js";

/**
 * @param {string} game
 * @param {import("./dom.js").Child[]} who
 * @param {string} what
 * @param {string} action
 * @param {"g" | "t"} [folder] For a game or a tournament.
 */
export function row(game, who, what, action, folder = "g") {
  return h(
    "li",
    {},
    h(
      "a",
      { href: `${folder}/${game}` },
      h("span", {}, h("span", { class: "players" }, ...who), h("small", {}, what)),
      h("span", { class: "action" }, action),
    ),
  );
}

/**
 * @param {HTMLElement[]} rows
 * @param {string} empty
 */
export const listOf = (rows, empty) => [rows.length > 0 ? h("ul", {}, ...rows) : h("p", { class: "detail" }, empty)];

/** @param {(Player | null)[]} players */
export const versus = (players) =>
  players
    .flatMap((player) =>
      player
        ? [" – ", badge(player), h("bdi", {}, playerName(player)), !!player.rating && ` (${ratingText(player)})`]
        : [],
    )
    .slice(1);

/** @param {Summary} summary */
export function summaryRow({ game, players, rules, clock, status, rated }) {
  return row(
    game,
    versus([players.x, players.o]),
    rulesName(rules, clock, rated),
    status === "waiting" ? t("Join") : t("Watch"),
  );
}

/** @param {[string, Seat]} entry */
export function seatRow([game, { opponent, rules, outcome, at }]) {
  const outcomes = { won: t("Won"), lost: t("Lost"), drawn: t("Draw"), aborted: t("Called off") };
  const day = new Date(at).toLocaleDateString(document.documentElement.lang, { month: "short", day: "numeric" });
  const element = row(
    game,
    opponent ? versus([opponent]) : [t("Your invitation")],
    rules ? `${rulesName(rules)} · ${day}` : day,
    outcome ? outcomes[outcome] : t("Continue"),
  );
  element.classList.toggle("finished", !!outcome);
  return element;
}
