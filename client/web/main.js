// Which view an address shows. A game that is going on keeps its connection meanwhile.

import { about, askAbout } from "./about.js";
import { address } from "./dom.js";
import { entranceView } from "./entrance.js";
import { Frame } from "./frame.js";
import { gameView } from "./game.js";
import { homeView } from "./home.js";
import { loadLanguage } from "./i18n.js";
import { self } from "./self.js";
import { allowSound, sound } from "./sound.js";
import { currentGame, keepSeat, login, myGames, myTournaments, partIn, preferences } from "./storage.js";
import { newNonce, Table } from "./table.js";
import { gamesInOtherTabs } from "./tabs.js";

await loadLanguage();

const RETURNS_MAX = 5;
const root = new URL(document.baseURI);
const frame = new Frame();
/** @type {Set<Table>} */
const tables = new Set();
/** @type {Table | undefined} */
let shown;
/** @type {import("./link.js").Link | undefined} */
let homeLink;
/** @type {View | undefined} */
let view;
let viewKey = "";
/** @type {((host: Host) => View) | undefined} What is shown without a table. */
let page;

/** @param {string} path */
function go(path) {
  if (address(path) !== location.href) history.pushState(null, "", address(path));
  route();
}

/**
 * @param {string} path
 * @returns {Promise<(host: Host) => View>}
 */
async function loadPage(path) {
  const name = new URLSearchParams(`name=${path.slice(2)}`).get("name");
  if (path[0] === "u") {
    const { playersView, profileView } = await import("./pages/people.js");
    return (host) => (name ? profileView(host, name) : playersView(host));
  }
  if (!name) return (await import("./pages/organise.js")).tournamentsView;
  const { tournamentView } = await import("./pages/tournament.js");
  return (host) => tournamentView(host, name.toLowerCase());
}

/** @param {boolean} [arriving] By a link, which may be older than a rematch. */
async function route(arriving) {
  const path = location.pathname.slice(root.pathname.length);
  const loaded = /^[ut]\//.test(path) ? await loadPage(path) : homeView;
  if (path !== location.pathname.slice(root.pathname.length)) return;
  page = loaded;
  const named = /^g\/(\w+)$/.exec(path)?.[1].toLowerCase();
  const watching = location.search.startsWith("?watch");
  const game = named && arriving && !watching ? currentGame(named) : named;
  const { play, record } = history.state ?? {};
  const known = [...tables].find(
    (table) => game && table.game === game && table.watching === watching && table.link?.status !== "ended",
  );
  // A request that a reload has cut short goes again, with its nonce.
  show(known ?? (game || play || record ? new Table({ game, watching, play, record }, follow) : undefined));
}

/** @param {Table | undefined} table */
function show(table) {
  shown = table;
  viewKey = "";
  if (table) tables.add(table);
  update();
  window.scrollTo(0, 0);
}

/** @param {Ask} wish */
function start(wish) {
  const rated = !!login() && !!preferences().rated && wish.opponent !== "computer";
  const play = rated ? { ...wish, rated, opponent: wish.opponent === "any" ? "human" : wish.opponent } : wish;
  const table = new Table({ play }, follow);
  history.pushState({ play: table.play }, "", address("./"));
  show(table);
}

/** @type {Host["replay"]} */
function replay(record, warning) {
  const table = new Table({ record }, follow);
  table.notice = warning;
  history.pushState({ record }, "", address("./"));
  show(table);
}

/** @type {Host["entry"]} */
function entry(tournament, enters) {
  const known = [...tables].find((table) => table.tournament === tournament && table.entered);
  if (known || !enters) return known;
  const table = new Table({ tournament }, follow);
  tables.add(table);
  return table;
}

/**
 * @param {Challenge} challenge
 * @param {boolean} accepts
 */
function answer({ game }, accepts) {
  self.challenges.delete(game);
  if (accepts) {
    keepSeat(game, { nonce: newNonce() });
    go(`g/${game}`);
  } else {
    (shown?.link ?? homeLink)?.ask({ type: "decline", game }, () => {});
    update();
  }
}

/** @param {Message} [message] */
function noteGreeting(message) {
  if (message?.type === "welcome") askAbout().then(update);
}

/**
 * @param {Table} table
 * @param {Message} [message]
 */
function follow(table, message) {
  noteGreeting(message);
  if (message?.type === "state") {
    if (table.entered && table !== shown && ["start", "resume"].includes(message.event)) go(`g/${table.game}`);
    if (message.result && ["move", "end"].includes(message.event)) sound("end");
    else if (message.event === "start" || message.event === "move") sound(message.event);
    else if (message.event === "offer" && message.offer && message.offer.by !== message.you) sound("offer");
  }
  if (message?.type === "tournament" && table === shown && message.token) go(`t/${message.tournament}`);
  else if (message?.type === "challenge") sound("offer");
  const path = table.game && address(`g/${table.game}${table.watching ? "?watch" : ""}`);
  if (table === shown && path && path !== location.href) history.replaceState(null, "", path);
  update();
}

function newView() {
  const rules = shown?.model.state?.rules;
  homeLink = undefined;
  if (shown) return rules && shown.phase === "game" ? gameView(shown, rules) : entranceView(shown, () => go("./"));
  return (page ?? homeView)({
    start,
    replay,
    go,
    entry,
    follow(link, message) {
      homeLink = link;
      noteGreeting(message);
      if (message?.type === "challenge") sound("offer");
      frame.showLink(link);
      frame.showSelf(answer);
    },
  });
}

function closeIdleTables() {
  for (const table of tables) {
    if (table === shown || table.live) continue;
    table.close();
    tables.delete(table);
  }
}

function update() {
  if (!page) return;
  const key = !shown ? "home" : shown.phase === "game" ? `game ${shown.tournament && shown.game}` : "entrance";
  closeIdleTables();
  if (about.outdated && tables.size === 0) location.reload();
  if (key !== viewKey) {
    const first = !view;
    view?.close?.();
    view = newView();
    viewKey = key;
    frame.main.replaceChildren(view.element);
    const board = view.element.querySelector(".board");
    if (!first)
      (board instanceof HTMLElement && matchMedia("(pointer: fine)").matches ? board : frame.main).focus({
        preventScroll: true,
      });
  }
  view?.update?.();
  frame.showLink(shown ? shown.link : homeLink);
  frame.showTables([...tables], shown);
  frame.showSelf(answer);
}

/** @param {MouseEvent} event */
function followAnchor(event) {
  const anchor = event.target instanceof Element ? event.target.closest("a:not([download])") : null;
  if (!(anchor instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(anchor.href);
}

/** Takes back the seats that no tab has, so that their games are followed wherever the player is. */
async function returnToSeats() {
  const own = () => [...tables].flatMap((table) => [table.game, table.tournament]);
  const held = await gamesInOtherTabs(own);
  for (const tournament of myTournaments()) {
    const { token, withdrawn } = partIn(tournament);
    entry(tournament, !!token && !withdrawn && !held.has(tournament));
  }
  const unfinished = myGames().filter(
    ([, seat]) => seat.token && !seat.outcome && (seat.rules ?? seat.play?.opponent === "friend"),
  );
  for (const [game] of unfinished.slice(0, RETURNS_MAX)) {
    if (!held.has(game) && !own().includes(game)) tables.add(new Table({ game, unasked: !!login() }, follow));
  }
}

function wake() {
  if (!document.hidden) for (const link of [homeLink, ...[...tables].map((table) => table.link)]) link?.check();
}

document.addEventListener("click", followAnchor);
document.addEventListener("click", allowSound);
document.addEventListener("keydown", allowSound, { once: true });
document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
window.addEventListener("popstate", () => route());
await route(true);
returnToSeats();
