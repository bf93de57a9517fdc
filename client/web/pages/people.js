// The best players, who is online, and an account's profile.

import { app, refusal } from "../state/app.js";
import { other, outcomeOf } from "../state/game.js";
import { link, refreshPage } from "../state/router.js";
import { login, myGames, preferences } from "../state/storage.js";
import { bind, button, section, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { fetchPages, listOf, listRow, showMore, versus } from "../ui/lists.js";
import { badge, nameOf, signIn } from "../ui/names.js";
import { reportButton } from "../ui/report.js";
import { changeText, outcomeNames, ratingText, rulesName } from "../ui/words.js";
import { changePassword, deleteAccount, signOut } from "./account.js";
import { askForGame } from "./new_game.js";
import { tableOf, usualRules } from "./parts.js";

const REFRESH_MS = 4000;

/** @param {string} name */
const challengeButton = (name) =>
  name !== login()?.name &&
  button(t("Challenge"), () => (login() ? askForGame("", name) : signIn()), "", { key: name });

/** The rules that the address names, those of the visitor's last game, and the usual ones. */
function ladders() {
  const named = app.route.query;
  const [rows, cols, k] = ["rows", "cols", "k"].map((key) => Number(named.get(key)));
  const all = [
    k && { rows, cols, k, variant: named.get("variant") ?? "", opening: named.get("opening") ?? "free" },
    myGames()[0]?.[1].rules,
    ...Object.values(usualRules()),
    preferences().wishes,
  ];
  return new Map(all.flatMap((rules) => (rules ? [[rulesName(rules), rules]] : [])));
}

/** @param {PageData} data Until the visitor has chosen, it takes the first rules that have players. */
async function fetchTop(data) {
  const { fields } = app;
  const chosen = fields.ladder;
  for (const [name, rules] of ladders()) {
    const top = !chosen || chosen === name ? await link().request({ ...rules, type: "top" }) : undefined;
    if (top?.type !== "top" || chosen !== fields.ladder) continue;
    data.top = top;
    if (top.players.length > 0 || app.route.query.has("k")) fields.ladder = name;
  }
}

/** @param {Top} top */
function best({ players }) {
  const rows = players.map((player, place) => [
    String(place + 1),
    nameOf({ ...player, account: true }),
    ratingText(player),
    String(player.games),
  ]);
  return rows.length > 0
    ? tableOf(t("Best players"), ["#", t("Name"), t("Rating"), t("Games")], rows)
    : h("p", { class: "detail" }, t("No rated games yet."));
}

/** @param {Who} who */
function online({ players, guests }) {
  const rows = players.map((player) =>
    h(
      "li",
      { class: "line" },
      nameOf({ ...player, account: true }),
      player.game && h("a", { class: "action", href: `g/${player.game}?watch` }, t("Watch")),
      challengeButton(player.name),
    ),
  );
  return [h("ul", {}, rows), h("p", { class: "detail" }, t("Guests online: %s.", guests))];
}

/** @type {Page} */
export const playersPage = {
  everyMs: REFRESH_MS,
  async refresh(data) {
    const [who] = await Promise.all([link().request({ type: "who" }), fetchTop(data)]);
    if (who?.type === "who") data.who = who;
  },
  view({ top, who }) {
    const names = [...ladders().keys()];
    const bound = { ...bind(app.fields, "ladder", refreshPage), value: app.fields.ladder ?? names[0] };
    const ladder = h("label", {}, t("Rules"), select(Object.fromEntries(names.map((name) => [name, name])), bound));
    const lists = [
      section(t("Best players"), ladder, top && best(top)),
      section(t("Who is online"), who && online(who)),
    ];
    return h("div", { class: "home" }, h("h1", {}, t("Players")), h("div", { class: "lists" }, lists));
  },
};

/** @param {number[]} trail */
function graph(trail) {
  const [low, high] = [Math.min(...trail), Math.max(...trail)];
  const y = (/** @type {number} */ rating) => 88 - (80 * (rating - low)) / Math.max(high - low, 1);
  const points = trail.map((rating, at) => `${40 + (274 * at) / (trail.length - 1)} ${y(rating)}`);
  return h(
    "svg",
    {
      class: "graph",
      viewBox: "0 0 320 96",
      role: "img",
      "aria-label": t("The rating went from %s to %s.", trail[0], trail[trail.length - 1]),
    },
    ...[...new Set([low, high])].flatMap((rating) => [
      h("text", { x: 17, y: y(rating) }, String(rating)),
      h("path", { class: "axis", d: `M40 ${y(rating)}H314` }),
    ]),
    h("path", { class: "curve", d: `M${points.join("L")}` }),
  );
}

/** @param {Rating} rating */
function ratingCard(rating) {
  const ladder = new URLSearchParams(Object.entries(rating.rules).map(([key, value]) => [key, String(value)]));
  return h(
    "section",
    { class: "card rating" },
    h("h2", {}, h("a", { href: `u/?${ladder}` }, rulesName(rating.rules)), h("span", {}, ratingText(rating))),
    graph(rating.trail),
    h(
      "p",
      { class: "detail" },
      t("%s won, %s drawn, %s lost", rating.wins, rating.draws, rating.losses),
      rating.provisional && ` · ${t("provisional")}`,
    ),
  );
}

/**
 * @param {Finished} game
 * @param {string} name
 */
function gameRow({ game, players, rules, clock, rated, result, ended }, name) {
  const own = players.x?.account && players.x.name === name ? "x" : "o";
  const change = result.rating_change?.[own];
  const outcome = outcomeNames()[outcomeOf(result, own) ?? "over"];
  const day = new Date(ended).toLocaleDateString(document.documentElement.lang);
  return listRow(
    game,
    versus([players[other(own)]]),
    `${rulesName(rules, clock, rated)} · ${day}`,
    change === undefined ? outcome : `${outcome} ${changeText(change)}`,
  );
}

/** @param {Profile} profile */
function head(profile) {
  const since = t("Registered on %s", new Date(profile.since).toLocaleDateString(document.documentElement.lang));
  const name = h("h1", {}, badge({ ...profile, account: true }), h("bdi", {}, profile.name));
  return h(
    "div",
    { class: "line" },
    h("div", {}, name, h("p", { class: "detail" }, profile.online ? `${t("Online")} · ${since}` : since)),
    challengeButton(profile.name) || [
      button(t("Sign out"), signOut),
      button(t("Change the password"), changePassword),
      button(t("Delete the account"), deleteAccount),
    ],
  );
}

/** @type {Page} */
export const profilePage = {
  everyMs: REFRESH_MS,
  async refresh(data) {
    const { name } = app.route;
    const profile = await link().request({ type: "profile", name });
    data.missing = profile?.type === "error" ? refusal(profile) : undefined;
    if (profile?.type !== "profile") return;
    data.profile = profile;
    data.history =
      /** @type {Finished[] | undefined} */ (await fetchPages({ type: "history", player: name }, data)) ?? data.history;
  },
  view(data) {
    const { profile, history, missing } = data;
    if (!profile || missing) return h("h1", { class: missing ? "" : "pulse late" }, missing ?? t("One moment…"));
    const ratings =
      profile.ratings.length > 0
        ? profile.ratings.map(ratingCard)
        : h("p", { class: "detail" }, t("No rated games yet."));
    const games =
      history &&
      listOf(
        history.map((game) => gameRow(game, profile.name)),
        t("No games yet."),
      );
    return h(
      "div",
      { class: "home profile" },
      head(profile),
      h("div", { class: "lists" }, ratings),
      section(t("Games"), games, showMore(data)),
      profile.name !== login()?.name && h("p", {}, reportButton({ name: profile.name })),
    );
  },
};
