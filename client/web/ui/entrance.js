// What a game's link shows until the game has started.

import { publicAddress } from "../net/about.js";
import { changed } from "../state/app.js";
import { go } from "../state/router.js";
import { login } from "../state/storage.js";
import { button, errorLine, linkToCopy, nameField, qrCode } from "./controls.js";
import { privateLink } from "./correspondence.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { signIn } from "./names.js";
import { aim, longTime, rulesName } from "./words.js";

/** @import { Session } from "../state/session.js" */

/** @param {Session} session */
function askedFor({ play }) {
  const asked = /** @type {Rules & {clock?: Control, turn_ms?: number} | undefined} */ (/** @type {unknown} */ (play));
  return asked && h("p", { class: "lead" }, rulesName(asked, asked.clock, !!play?.rated, asked.turn_ms));
}

/**
 * @param {Session} session
 * @param {Waiting} waiting
 */
function wait(session, { to, invitation, game, watch, fill_ms: fill }) {
  const seconds = Math.max(Math.ceil(((fill ?? 0) + session.waitingSince - performance.now()) / 1000), 0);
  const when =
    fill === null
      ? t("The game starts as soon as someone comes.")
      : t("If no one comes, the computer sits down in %s s.", seconds);
  const url = publicAddress(`g/${game}`);
  if (to) return [h("h1", {}, t("Waiting for %s to accept", to)), askedFor(session)];
  if (!invitation)
    return [h("h1", {}, t("Looking for an opponent")), askedFor(session), h("p", { class: "pulse" }, when)];
  return [
    h("h1", {}, t("Invite a friend")),
    askedFor(session),
    linkToCopy(t("Send this link. The game starts when your friend joins."), url, "primary"),
    qrCode(url),
    linkToCopy(t("For those who only watch"), publicAddress(`g/${watch}`)),
    h("p", { class: "detail" }, t("In a terminal, the game's id is %s.", game)),
  ];
}

/**
 * @param {Session} session
 * @param {Summary} summary
 */
function offer(session, { players, rules, clock, ply, rated, turn_ms: turn, watch_only: watchOnly }) {
  const { name = "", account } = players.x ?? players.o ?? {};
  const host = account ? name : name === "guest" ? t("A guest") : t("The guest %s", name);
  const facts = [
    h("p", { class: "lead" }, rulesName(rules, clock, rated, turn)),
    h("p", { class: "detail" }, aim(rules), ply > 0 && ` ${t("It starts from a set-up position.")}`),
  ];
  const submit = () => {
    session.join();
    changed();
  };
  if (session.watching || watchOnly)
    return [
      h("h1", {}, t("%s is waiting for an opponent", host)),
      facts,
      h("p", { class: "pulse" }, t("The game will show here once it starts.")),
    ];
  return [
    h("h1", {}, t("%s invites you to play", host)),
    facts,
    errorLine(session.error),
    rated && !login()
      ? button(t("Sign in to play"), signIn, "primary large")
      : h("form", { submit }, nameField(), h("button", { class: "primary large" }, t("Join the game"))),
  ];
}

/** @param {Session} session */
function failure({ id, error }) {
  const unknown = t(
    "It may have been cancelled, or the link may be cut short. Ask for a new one, or start a game yourself.",
  );
  return [
    h("h1", {}, id && !error ? t("This game is not here") : t("The game could not start")),
    h("p", { class: "detail" }, error || unknown),
    h("a", { class: "button primary", href: "./" }, t("New game")),
  ];
}

/** @param {Session} session */
function parts(session) {
  const { phase, summary, waiting } = session;
  if (phase === "open" && summary) return offer(session, summary);
  if (phase === "failed") return failure(session);
  if (phase === "signed_out")
    return [h("h1", {}, t("This seat belongs to an account")), button(t("Sign in to play"), signIn, "primary large")];
  if (!waiting) return h("h1", { class: "pulse late" }, t("One moment…"));
  const kept = !!waiting.turn_ms && [
    h(
      "p",
      { class: "detail" },
      t("You need not stay: the game waits for %s, and your seat is kept.", longTime(waiting.deadline_ms ?? 0)),
    ),
    privateLink(waiting.game),
    h("a", { class: "button", href: "./" }, t("Come back later")),
  ];
  return [
    wait(session, waiting),
    kept,
    errorLine(session.error),
    button(t("Cancel"), () => session.cancel() && go("./")),
  ];
}

/** @param {Session} session */
export const entranceView = (session) => h("div", { class: "card entrance", key: session.phase }, parts(session));
