// The best players, who is online, and an account's profile.
import { button, fill, h, redraw, svg } from "../dom.js";
import { openForm, select } from "../form.js";
import { t } from "../i18n.js";
import { changePassword, deleteAccount, signIn, signOut } from "./account.js";
import { refusal, section, tableOf, usualRules, watchful } from "./parts.js";
import { listOf, row, versus } from "../lists.js";
import { other } from "../model.js";
import { badge, nameOf } from "../names.js";
import { login, myGames, preferences } from "../storage.js";
import { changeText, ratingText, rulesName } from "../words.js";

const REFRESH_MS = 4000;

/**
 * @param {Host} host
 * @param {string} name
 */
function challengeButton(host, name) {
  return name !== login()?.name && button(t("Challenge"), () => (login() ? openForm("", host.start, name) : signIn()));
}

/** The usual rules, those of the visitor's last game, and those that the address names. */
function ladders() {
  const named = new URLSearchParams(location.search);
  const [rows, cols, k] = ["rows", "cols", "k"].map((key) => Number(named.get(key)));
  const all = [
    k && { rows, cols, k, variant: named.get("variant") ?? "", opening: named.get("opening") ?? "free" },
    myGames()[0]?.[1].rules,
    ...Object.values(usualRules()),
    preferences().wishes,
  ];
  return new Map(all.flatMap((rules) => (rules ? [[rulesName(rules), rules]] : [])));
}

/**
 * @param {Host} host
 * @returns {View}
 */
export function playersView(host) {
  const choices = ladders();
  const ladder = select(Object.fromEntries([...choices.keys()].map((name) => [name, name])), "");
  const [best, online] = [h("div"), h("div")];

  /** @param {import("../link.js").Link} link */
  async function refresh(link) {
    const [top, who] = await Promise.all([
      link.request({ ...choices.get(ladder.value), type: "top" }),
      link.request({ type: "who" }),
    ]);
    if (top?.type === "top") {
      const rows = top.players.map((player, place) => [
        String(place + 1),
        nameOf({ ...player, account: true }),
        ratingText(player),
        String(player.games),
      ]);
      redraw(best, top.players, () => [
        rows.length > 0
          ? tableOf(t("Best players"), ["#", t("Name"), t("Rating"), t("Games")], rows)
          : h("p", { class: "detail" }, t("No rated games yet.")),
      ]);
    }
    if (who?.type !== "who") return;
    redraw(online, [who.players, who.guests], () => [
      h(
        "ul",
        {},
        ...who.players.map((player) =>
          h(
            "li",
            { class: "line" },
            nameOf({ ...player, account: true }),
            player.game && h("a", { class: "action", href: `g/${player.game}?watch` }, t("Watch")),
            challengeButton(host, player.name),
          ),
        ),
      ),
      h("p", { class: "detail" }, t("Guests online: %s.", who.guests)),
    ]);
  }

  const { link, close } = watchful(host, REFRESH_MS, refresh);
  ladder.addEventListener("change", () => refresh(link));
  const lists = h(
    "div",
    { class: "lists" },
    section(t("Best players"), h("label", {}, t("Rules"), ladder), best),
    section(t("Who is online"), online),
  );
  return { element: h("div", { class: "home" }, h("h1", {}, t("Players")), lists), close };
}

/** @param {number[]} trail */
function graph(trail) {
  const [low, high] = [Math.min(...trail), Math.max(...trail)];
  const y = (/** @type {number} */ rating) => 88 - (80 * (rating - low)) / Math.max(high - low, 1);
  const points = trail.map((rating, at) => `${40 + (274 * at) / (trail.length - 1)} ${y(rating)}`);
  return svg(
    "svg",
    {
      class: "graph",
      viewBox: "0 0 320 96",
      role: "img",
      "aria-label": t("The rating went from %s to %s.", trail[0], trail[trail.length - 1]),
    },
    ...[...new Set([low, high])].flatMap((rating) => [
      svg("text", { x: 17, y: y(rating) }, String(rating)),
      svg("path", { class: "axis", d: `M40 ${y(rating)}H314` }),
    ]),
    svg("path", { class: "curve", d: `M${points.join("L")}` }),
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
  const outcome =
    result.winner === own
      ? t("Won")
      : result.reason === "aborted"
        ? t("Called off")
        : result.winner || result.reason === "abandoned"
          ? t("Lost")
          : t("Draw");
  const day = new Date(ended).toLocaleDateString(document.documentElement.lang);
  return row(
    game,
    versus([players[other(own)]]),
    `${rulesName(rules, clock, rated)} · ${day}`,
    change === undefined ? outcome : `${outcome} ${changeText(change)}`,
  );
}

/**
 * @param {Host} host
 * @param {string} name
 * @returns {View}
 */
export function profileView(host, name) {
  const [head, ratings, games] = [h("div", { class: "line" }), h("div", { class: "lists" }), h("div")];
  const history = section(t("Games"), games);
  /** @type {HTMLElement[]} */
  let rows = [];
  let counted = -1;

  /**
   * @param {string} player
   * @param {string | null} after
   */
  async function addGames(player, after) {
    const page = await link.request({ type: "history", player, after });
    if (page?.type !== "games") return;
    rows = [...(after ? rows : []), .../** @type {Finished[]} */ (page.games).map((game) => gameRow(game, player))];
    fill(
      games,
      ...listOf(rows, t("No games yet.")),
      page.next && button(t("Show more"), () => addGames(player, page.next), "plain"),
    );
  }

  /** @param {Profile} profile */
  function drawHead(profile) {
    const since = t("Registered on %s", new Date(profile.since).toLocaleDateString(document.documentElement.lang));
    const own =
      profile.name === login()?.name
        ? [
            button(t("Sign out"), () => signOut(link)),
            button(t("Change the password"), changePassword),
            button(t("Delete the account"), deleteAccount),
          ]
        : [];
    return [
      h(
        "div",
        {},
        h("h1", {}, badge({ ...profile, account: true }), h("bdi", {}, profile.name)),
        h("p", { class: "detail" }, profile.online ? `${t("Online")} · ${since}` : since),
      ),
      challengeButton(host, profile.name),
      ...own,
    ];
  }

  const { link, close } = watchful(host, REFRESH_MS, async () => {
    const profile = await link.request({ type: "profile", name });
    history.hidden = profile?.type === "error";
    if (profile?.type === "error") redraw(head, profile.message, () => [h("h1", {}, refusal(profile))]);
    if (profile?.type !== "profile") return;
    redraw(head, [profile.name, profile.online], () => drawHead(profile));
    redraw(ratings, profile.ratings, () =>
      profile.ratings.length > 0
        ? profile.ratings.map(ratingCard)
        : [h("p", { class: "detail" }, t("No rated games yet."))],
    );
    const count = profile.ratings.reduce((sum, rating) => sum + rating.games, 0);
    if (count !== counted) await addGames(profile.name, null);
    counted = count;
  });
  return { element: h("div", { class: "home profile" }, head, ratings, history), close };
}
