// What a game's link shows until the game has started.

import { about } from "./about.js";
import { address, button, h, onSubmit, redraw, setText } from "./dom.js";
import { nameField } from "./form.js";
import { t } from "./i18n.js";
import { login } from "./storage.js";
import { aim, playerName, rulesName } from "./words.js";

/**
 * @param {string} label
 * @param {string} url
 * @param {string} [look]
 */
export function linkToCopy(label, url, look) {
  const input = h("input", { readonly: true, value: url });
  input.addEventListener("focus", () => input.select());
  const copy = button(
    t("Copy"),
    async () => {
      input.select();
      // Without TLS, a page has only the old way.
      const done = await (navigator.clipboard?.writeText(url).then(
        () => true,
        () => false,
      ) ?? document.execCommand("copy"));
      setText(copy, done ? t("Copied") : t("Copy it by hand"));
    },
    look,
  );
  return h("div", { class: "copy" }, h("label", {}, label, input), copy);
}

/** @param {string} url */
export const qrCode = (url) =>
  h("img", {
    class: "qr",
    src: address(`qr.svg?${encodeURIComponent(url)}`),
    alt: t("The link as a QR code"),
    width: 176,
    height: 176,
  });

/** @param {Ask | undefined} play */
function askedFor(play) {
  const asked = /** @type {Rules & {clock?: Control} | undefined} */ (/** @type {unknown} */ (play));
  return asked && h("p", { class: "lead" }, rulesName(asked, asked.clock, !!play?.rated));
}

/** @param {import("./table.js").Table} table */
function invitation(table) {
  const linkTo = (id = "") => (about.url ? `${about.url}/g/${id}` : address(`g/${id}`));
  const url = linkTo(table.game);
  return [
    h("h1", {}, t("Invite a friend")),
    askedFor(table.play),
    qrCode(url),
    linkToCopy(t("Send this link. The game starts when your friend joins."), url, "primary"),
    linkToCopy(t("For those who only watch"), linkTo(table.waiting?.watch)),
    h("p", { class: "detail" }, t("In a terminal, the game's id is %s.", table.game)),
  ];
}

/**
 * @param {import("./table.js").Table} table
 * @param {Summary} summary
 */
function offer(table, { players, rules, clock, ply, rated }) {
  const seated = players.x ?? players.o;
  const host = seated?.account ? seated.name : t("The guest %s", playerName(seated));
  const facts = [
    h("p", { class: "lead" }, rulesName(rules, clock, rated)),
    h("p", { class: "detail" }, aim(rules), ply > 0 && ` ${t("It starts from a set-up position.")}`),
  ];
  if (table.watching) {
    return [
      h("h1", {}, t("%s is waiting for an opponent", host)),
      ...facts,
      h("p", { class: "pulse" }, t("The game will show here once it starts.")),
    ];
  }
  const form = h("form", {}, nameField(), h("button", { class: "primary large" }, t("Join the game")));
  return [
    h("h1", {}, t("%s invites you to play", host)),
    ...facts,
    table.notice && h("p", { class: "detail notice", role: "alert" }, table.notice),
    rated && !login()
      ? button(t("Sign in to play"), async () => (await import("./pages/account.js")).signIn(), "primary large")
      : onSubmit(form, () => table.join()),
  ];
}

/**
 * @param {import("./table.js").Table} table
 * @param {() => void} goHome
 * @returns {View}
 */
export function entranceView(table, goHome) {
  const element = h("div", { class: "card entrance" });
  const countdown = h("p", { class: "pulse" });
  const ticker = setInterval(tick, 250);
  const cancel = () => {
    if (table.cancel()) goHome();
  };

  function tick() {
    const fill = table.waiting?.fill_ms ?? null;
    const seconds = Math.max(Math.ceil(((fill ?? 0) + table.waitingSince - performance.now()) / 1000), 0);
    setText(
      countdown,
      fill === null
        ? t("The game starts as soon as someone comes.")
        : t("If no one comes, the computer sits down in %s s.", seconds),
    );
  }

  function draw() {
    if (table.phase === "open" && table.summary) return offer(table, table.summary);
    if (table.phase === "failed") {
      const cause =
        table.notice ||
        t("It may have been cancelled, or the link may be cut short. Ask for a new one, or start a game yourself.");
      return [
        h("h1", {}, table.game && !table.notice ? t("This game is not here") : t("The game could not start")),
        h("p", { class: "detail" }, cause),
        h("a", { class: "button primary", href: "./" }, t("New game")),
      ];
    }
    if (table.phase !== "waiting") return [h("h1", { class: "pulse late" }, t("One moment…"))];
    if (table.waiting?.to)
      return [
        h("h1", {}, t("Waiting for %s to accept", table.waiting.to)),
        askedFor(table.play),
        button(t("Cancel"), cancel),
      ];
    const search = () => [h("h1", {}, t("Looking for an opponent")), askedFor(table.play), countdown];
    return [...(table.waiting?.invitation ? invitation(table) : search()), button(t("Cancel"), cancel)];
  }

  return {
    element,
    update() {
      tick();
      redraw(element, [table.phase, table.game, about.url, table.notice], draw);
    },
    close: () => clearInterval(ticker),
  };
}
