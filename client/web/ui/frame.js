// What is around every view: the header, the state of the connection, news, challenges and the tab's title.

import { shadings } from "../board/picture.js";
import { app, dismiss, refusal, tell } from "../state/app.js";
import { dueGames, dueText } from "../state/correspondence.js";
import { go, link, shownLink } from "../state/router.js";
import { becomeGuest, keepSeat, login, newNonce, prefer, preferences } from "../state/storage.js";
import { button, dialogView } from "./controls.js";
import { h } from "./dom.js";
import { entranceView } from "./entrance.js";
import { gameView } from "./game.js";
import { t } from "./i18n.js";
import { profilePath, signIn } from "./names.js";
import { rulesName } from "./words.js";

const running = () => [...app.sessions].filter(({ live, game, waiting }) => live && (game?.playing || waiting));

export function pageTitle() {
  const due = dueGames().length;
  if (running().some(({ game }) => game?.myTurn)) return `● ${t("Your move")} · inarow`;
  return due > 0 ? `(${due}) ${dueText(due)} · inarow` : "inarow";
}

function header() {
  const others = running().filter((session) => session !== app.shown);
  const elsewhere = others.find(({ game }) => game?.myTurn) ?? others[0];
  const label = elsewhere?.game?.myTurn ? t("Your move") : t("Back to the game");
  const name = login()?.name;
  const { quiet } = preferences();
  const logo = h("img", { src: new URL("../icon.svg", import.meta.url).href, alt: "", width: 26, height: 26 });
  return h(
    "header",
    {},
    h("a", { class: "logo", href: "./" }, logo, "inarow"),
    elsewhere && h("a", { class: "button primary", href: `g/${elsewhere.id}` }, label),
    h(
      "nav",
      {},
      h("a", { href: "u/" }, t("Players")),
      h("a", { href: "t/" }, t("Tournaments")),
      h(
        "span",
        {},
        name ? h("a", { class: "name", href: profilePath(name) }, name) : button(t("Sign in"), signIn, "plain"),
      ),
    ),
    button(quiet ? t("Sound off") : t("Sound on"), () => prefer({ quiet: !quiet }), "plain"),
  );
}

function connectionTrouble() {
  const shown = shownLink();
  const reason = shown?.farewell?.reason;
  const again = (/** @type {string} */ label) => button(label, () => shown?.connect());
  if (shown?.paused || reason === "paused") return t("The server is paused; nothing is lost.");
  if (shown?.status === "lost")
    return reason === "server_full" ? t("The server is full. Trying again…") : t("No connection. Trying again…");
  if (shown?.status !== "ended") return false;
  if (reason === "replaced") return [t("This game is open somewhere else."), again(t("Play here"))];
  return [
    shown.farewell?.message,
    reason !== "banned" ? again(t("Connect again")) : login() && button(t("Sign out"), becomeGuest),
  ];
}

/** @param {Challenge} challenge */
function challengeView({ game, from, rules, clock, rated, turn_ms: turn }) {
  const accept = () => {
    app.challenges.delete(game);
    keepSeat(game, { nonce: newNonce() });
    go(`g/${game}`);
  };
  const decline = async () => {
    const reply = await link().request({ type: "decline", game });
    if (reply) app.challenges.delete(game);
    else tell(refusal(reply));
  };
  return h(
    "div",
    { class: "card", key: game },
    h("p", {}, t("%s challenges you: %s.", from, rulesName(rules, clock, rated, turn))),
    button(t("Accept"), accept, "primary"),
    button(t("Decline"), decline),
  );
}

/** @param {string} sentence */
const newsView = (sentence) =>
  h(
    "div",
    { class: "card news", key: sentence },
    h("p", {}, sentence),
    button("×", () => dismiss(sentence), "plain", { "aria-label": t("Close") }),
  );

function content() {
  const { shown, page, data } = app;
  if (!shown) return page?.view(data);
  return shown.game && shown.phase === "game" ? gameView(shown, shown.game) : entranceView(shown);
}

export function frameView() {
  return [
    header(),
    h("main", { tabindex: -1, key: app.shown ? "game" : app.route.path }, content()),
    h(
      "aside",
      { class: "notices", "aria-label": t("News") },
      h("div", { "aria-live": "polite" }, app.news.map(newsView)),
      h("div", { "aria-live": "polite" }, [...app.challenges.values()].map(challengeView)),
      h("div", { class: "banner", role: "alert" }, connectionTrouble()),
    ),
    app.dialog && dialogView(app.dialog),
    shadings(),
  ];
}
