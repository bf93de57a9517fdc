// Rows and paging for lists of games and tournaments.

import { link, refreshPage } from "../state/router.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { badge } from "./names.js";
import { outcomeNames, playerName, ratingText, rulesName } from "./words.js";

/**
 * @param {string} game
 * @param {Child[]} who
 * @param {string} what
 * @param {string} action
 * @param {"g" | "t"} [folder] For a game or a tournament.
 */
export function listRow(game, who, what, action, folder = "g") {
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
 * @param {Tag[]} rows
 * @param {string} empty
 */
export const listOf = (rows, empty) => (rows.length > 0 ? h("ul", {}, rows) : h("p", { class: "detail" }, empty));

/** @param {((Named & {rating?: number}) | null)[]} players */
export const versus = (players) =>
  players
    .flatMap((player) =>
      player
        ? [" – ", badge(player), h("bdi", {}, playerName(player)), !!player.rating && ` (${ratingText(player)})`]
        : [],
    )
    .slice(1);

/** @param {Summary} summary */
export function summaryRow({ game, players, rules, clock, status, rated, turn_ms: turn }) {
  return listRow(
    game,
    versus([players.x, players.o]),
    rulesName(rules, clock, rated, turn),
    status === "waiting" ? t("Join") : t("Watch"),
  );
}

/** @param {[string, Seat]} entry */
export function seatRow([game, { opponent, rules, outcome, at }]) {
  const day = new Date(at).toLocaleDateString(document.documentElement.lang, { month: "short", day: "numeric" });
  const element = listRow(
    game,
    opponent ? versus([opponent]) : [t("Your invitation")],
    rules ? `${rulesName(rules)} · ${day}` : day,
    outcome ? outcomeNames()[outcome] : t("Continue"),
  );
  return outcome ? { ...element, props: { class: "finished" } } : element;
}

/**
 * As many pages of a list as the player has asked for.
 * @param {Ask} request
 * @param {PageData} data
 */
export async function fetchPages(request, data) {
  const games = [];
  /** @type {string | null} */
  let after = null;
  for (let page = 0; page === 0 || (after && page < (data.pages ?? 1)); page++) {
    const reply = await link().request({ ...request, after });
    if (reply?.type !== "games") return undefined;
    games.push(...reply.games);
    after = reply.next;
  }
  data.more = !!after;
  return games;
}

/** @param {PageData} data */
export function showMore(data) {
  const more = () => {
    data.pages = (data.pages ?? 1) + 1;
    refreshPage();
  };
  return data.more && button(t("Show more"), more, "plain");
}
