// What the page shows of correspondence games: the list that leads the home page, and a guest's private link.

import { publicAddress } from "../net/about.js";
import { app, changed } from "../state/app.js";
import { dueGames, dueText, mayAskToNotify } from "../state/correspondence.js";
import { other } from "../state/game.js";
import { seatIn } from "../state/storage.js";
import { button, linkToCopy, section } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { listOf, listRow, versus } from "./lists.js";
import { longTime, rulesName } from "./words.js";

/** @param {OwnGame} own */
function ownRow({ game, status, players, you, rules, rated, your_turn: due, deadline_ms: left }) {
  const waits = status === "waiting";
  const row = listRow(
    game,
    waits ? [t("Waiting for an opponent")] : versus([players[other(you)]]),
    `${rulesName(rules, null, rated)} · ${t("%s left", longTime(left ?? 0))}`,
    due ? t("Your move") : waits ? t("Continue") : t("Their move"),
  );
  return due ? row : { ...row, props: { class: "finished" } };
}

export function ownGamesView() {
  const due = dueGames().length;
  const allow = async () => {
    await Notification.requestPermission();
    changed();
  };
  return (
    app.correspondence.length > 0 &&
    h(
      "div",
      { class: "lists own" },
      section(
        due > 0 ? dueText(due) : t("Correspondence games"),
        listOf(app.correspondence.map(ownRow), ""),
        mayAskToNotify() && button(t("Notify me when it is my turn"), allow, "plain"),
      ),
    )
  );
}

/** @param {string} shown */
export function nextGameLink(shown) {
  const next = dueGames().find(({ game }) => game !== shown);
  return next && h("a", { class: "button primary", href: `g/${next.game}`, key: "next" }, t("Next game"));
}

/** @param {string} game */
export function privateLink(game) {
  const { token, days, account, outcome } = seatIn(game) ?? {};
  return (
    !!days &&
    !!token &&
    !account &&
    !outcome &&
    h(
      "details",
      { class: "private" },
      h("summary", {}, t("Play on another device")),
      linkToCopy(t("Keep this link to yourself: whoever opens it has your seat."), publicAddress(`g/${game}#${token}`)),
    )
  );
}
