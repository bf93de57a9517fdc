// Starts the page, and draws it whenever its state has changed.

import { askAbout } from "./net/about.js";
import { app, changed, onChange, once, tell } from "./state/app.js";
import { checkCorrespondence } from "./state/correspondence.js";
import { closeIdleLinks, go, load, openLinks, refreshPage, startRouter } from "./state/router.js";
import { checkSeats } from "./state/seats.js";
import { keepInTab, keptInTab } from "./state/storage.js";
import { render } from "./ui/dom.js";
import { frameView, pageTitle } from "./ui/frame.js";
import { takeKey } from "./ui/game.js";
import { homePage } from "./ui/home.js";
import { loadLanguage } from "./ui/i18n.js";
import { guardPress } from "./ui/presses.js";
import { allowSound, sound } from "./ui/sound.js";

const TICK_MS = 100;
const CHECK_SEATS_MS = 5000;
/** Behind a proxy, servers of two releases may answer in turn. */
const RELOAD_AGAIN_MS = 30000;
let refreshedAt = 0;
let checkedAt = -CHECK_SEATS_MS;
/** @type {unknown} */
let drawnFor;

/**
 * @param {Route} route
 * @returns {(() => Promise<Page>) | undefined} Nothing for the home page, which is loaded already.
 */
function importerOf({ path, name, query }) {
  if (path.startsWith("u/"))
    return async () => (await import("./pages/people.js"))[name ? "profilePage" : "playersPage"];
  if (path.startsWith("t/") && name) return async () => (await import("./pages/tournament.js")).tournamentPage;
  if (path.startsWith("t/")) return async () => (await import("./pages/tournaments.js")).tournamentsPage;
  if (query.has("analyse")) return async () => (await import("./pages/analysis.js")).analysisPage;
  if (query.has("file")) return async () => (await import("./pages/file.js")).filePage;
  return undefined;
}

/** @param {Route} route */
async function loadPage(route) {
  const importer = importerOf(route);
  return importer ? load(importer) : homePage;
}

/** Seats are kept in the browser, so only a move on its way or something half typed could be lost. */
function reloadIfOutdated() {
  const isBusy = app.dialog || [...app.sessions].some(({ game, chat }) => game?.pending || chat.fields.text);
  if (!app.about.outdated || isBusy || Date.now() - (keptInTab("reloaded") ?? 0) < RELOAD_AGAIN_MS) return;
  keepInTab("reloaded", Date.now());
  location.reload();
}

/** A keyboard's place is the board, or else the page, whenever what had the focus has gone. */
function placeFocus() {
  const shown = app.shown?.game ?? app.route;
  const { activeElement: focused, body } = document;
  const board = matchMedia("(pointer: fine)").matches && document.querySelector(".board");
  const isLost = !!board && (focused === body || !!focused?.matches(":disabled"));
  const target = board || document.querySelector("main");
  if (drawnFor && shown !== drawnFor) window.scrollTo(0, 0);
  if (
    drawnFor &&
    (shown !== drawnFor || isLost) &&
    target instanceof HTMLElement &&
    !app.dialog &&
    getSelection()?.type !== "Range"
  )
    target.focus({ preventScroll: true });
  drawnFor = shown;
}

function draw() {
  closeIdleLinks();
  reloadIfOutdated();
  render(document.body, frameView());
  placeFocus();
  for (const name of app.sounds.splice(0)) sound(name);
  if (document.title !== pageTitle()) document.title = pageTitle();
}

function tick() {
  const now = performance.now();
  const canAsk = app.shown?.phase !== "loading" && openLinks().some((link) => link.status === "up");
  if (now >= app.correspondenceStaleAt && canAsk) once("correspondence", checkCorrespondence);
  if (document.hidden) return;
  if (app.shown) changed();
  if (now - refreshedAt >= (app.page?.everyMs ?? Number.POSITIVE_INFINITY)) {
    refreshedAt = now;
    refreshPage();
  }
  if (now - checkedAt < CHECK_SEATS_MS || !canAsk) return;
  checkedAt = now;
  once("seats", checkSeats);
}

/** @param {MouseEvent} event */
function followAnchor(event) {
  const anchor = event.target instanceof Element ? event.target.closest("a:not([download])") : null;
  if (!(anchor instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(anchor.href);
}

function wake() {
  if (document.hidden) return;
  app.correspondenceStaleAt = 0;
  for (const link of openLinks()) link.check();
}

await loadLanguage();
onChange(draw);
document.addEventListener("click", guardPress, true);
document.addEventListener("click", followAnchor);
document.addEventListener("click", allowSound);
document.addEventListener("keydown", allowSound, { once: true });
document.addEventListener("keydown", takeKey);
document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
if (keptInTab("news")) tell(keptInTab("news"));
keepInTab("news", undefined);
askAbout();
await startRouter(loadPage);
setInterval(tick, TICK_MS);
