// The address says what is shown. A game that is going on keeps its connection meanwhile.

import { askAbout } from "../net/about.js";
import { Link } from "../net/link.js";
import { loadSentencesOfPages } from "../ui/i18n.js";
import { app, changed, once, refusal, tell } from "./app.js";
import { Game } from "./game.js";
import { Session } from "./session.js";
import { address, currentGame, keepSeat, login, newNonce, preferences, progress, ROOT, seatIn } from "./storage.js";

/** @type {(route: Route) => Promise<Page | undefined>} */
let loadPage;
/** @type {Link | undefined} */
let pageLink;
let shownAddress = "";
let reloading = false;

/** @param {Session} session */
const pathOf = ({ id, watching, game }) =>
  game?.state.puzzle ? `./?puzzle=${game.state.puzzle.number}` : `g/${id}${watching ? "?watch" : ""}`;

/** @param {string} which A number, "daily", or nothing for the next that suits the player. */
function puzzleRequest(which) {
  const request = { type: "puzzle", skill: progress().skill };
  if (which === "daily") return { ...request, daily: true };
  return which ? { ...request, number: Number(which) || which } : request;
}

/** @param {typeof loadPage} load */
export async function startRouter(load) {
  loadPage = load;
  window.addEventListener("popstate", () => route());
  await route(true);
}

/** @param {string} path */
export function go(path) {
  if (address(path) !== location.href || history.state?.record) history.pushState(null, "", address(path));
  return route();
}

/** @returns {Route} */
function readAddress() {
  const path = location.pathname.slice(ROOT.length);
  const name = new URLSearchParams(`name=${path.slice(2)}`).get("name") ?? "";
  return { path, name, query: new URLSearchParams(location.search) };
}

/** @param {Route} wanted A guest's private link has the seat's token, which must not stay in the address bar. */
function takePrivateLink({ path, name }) {
  const token = path.startsWith("g/") && /^#(\w{32,})/.exec(location.hash)?.[1];
  if (!token) return;
  const id = name.toLowerCase();
  if (!seatIn(id)?.token) keepSeat(id, { token, linked: true });
  for (const session of app.sessions) if (session.id === id && !session.game?.playing) session.close();
  history.replaceState(null, "", location.pathname);
}

/** @param {ConstructorParameters<typeof Session>[0]} start */
export function openSession(start) {
  const session = new Session(start, follow);
  app.sessions.add(session);
  return session;
}

/**
 * @param {Route} wanted
 * @param {boolean} [arriving] By a link, which may be older than a rematch.
 */
function sessionFor({ path, name, query }, arriving) {
  // A request that a reload has cut short goes again, with its nonce.
  if (query.has("new") && history.state?.play) return openSession({ play: history.state.play });
  if (query.has("puzzle")) return openSession({ play: puzzleRequest(query.get("puzzle") ?? "") });
  // Release 0.2 kept an opened file's game here.
  if (history.state?.record) return openSession({ game: Game.ofRecord(history.state.record) });
  if (!path.startsWith("g/")) return undefined;
  const watching = query.has("watch");
  const id = arriving && !watching && !history.state?.stays ? currentGame(name.toLowerCase()) : name.toLowerCase();
  const known = [...app.sessions].find(
    (session) => session.id === id && session.watching === watching && session.link?.status !== "ended",
  );
  return known ?? openSession({ id, watching });
}

/** @param {boolean} [arriving] */
async function route(arriving) {
  takePrivateLink(readAddress());
  const [wanted, href] = [readAddress(), location.href];
  const session = sessionFor(wanted, arriving);
  const page = session ? undefined : await loadPage(wanted);
  if (href !== location.href) return;
  if (!session && !page) {
    if (!reloading) history.replaceState(null, "", app.shown ? address(pathOf(app.shown)) : shownAddress || href);
    return;
  }
  shownAddress = href;
  app.page?.close?.(app.data);
  Object.assign(app, { route: wanted, shown: session, page, data: {}, fields: {}, error: "", dialog: undefined });
  page?.open?.();
  refreshPage();
  changed();
}

/**
 * For a module of pages/, which is fetched on demand. After an upgrade it is gone, and the page loads itself anew.
 * @template T
 * @param {() => Promise<T>} fetchModule
 */
export async function load(fetchModule) {
  try {
    await loadSentencesOfPages();
    return await fetchModule();
  } catch {
    // A browser does not ask twice for a module that it failed to get.
    reloading = await askAbout();
    if (reloading) location.reload();
    else tell(refusal(undefined));
    return undefined;
  }
}

/**
 * The one rule for a session that has come to another game. The page goes along with the one that it shows, unless
 * the last game is being studied. A tournament calls its entrant from that too, and from any page, but not from a running game.
 * @param {Session} session
 * @param {Game} [left]
 */
function follow(session, left) {
  const path = pathOf(session);
  const isBetweenGames = session.entry && session.game === left;
  if (session !== app.shown) {
    if (session.entry && session.game?.playing && !isBetweenGames && !app.shown?.game?.playsLive) go(path);
  } else if (isBetweenGames) {
    // Its game has ended in the meantime, and is shown as any finished one is.
    if (left?.state.status === "over") return;
    app.shown = openSession({ id: session.id });
    Object.assign(session, { id: "", game: undefined });
  } else if (left?.studied && !session.entry) {
    left.detached = true;
    app.shown = openSession({ id: left.state.game, game: left });
    history.replaceState({ stays: true }, "");
  } else {
    history.replaceState(null, "", address(path));
  }
}

/** @param {Ask} wish */
export function startGame(wish) {
  const rated = !!login() && !!preferences().rated && wish.opponent !== "computer";
  const play = rated ? { ...wish, rated, opponent: wish.opponent === "any" ? "human" : wish.opponent } : wish;
  history.pushState({ play: { nonce: newNonce(), ...play } }, "", address("./?new"));
  route();
}

/**
 * Opens the analysis board on a game's position after so many moves.
 * @param {Game} game
 * @param {number} ply
 * @param {Pick<KeptStudy, "line" | "lesson">} [first]
 */
export function analyse(game, ply, first) {
  history.pushState({ study: { ...game.asStudy(ply), ...first } }, "", address("./?analyse"));
  route();
}

/** The connection for all that is no game's own. While a game is shown, that game's serves. */
export function link() {
  const own = app.shown?.link;
  if (own && own.status !== "ended") return own;
  pageLink ??= new Link({ greeted: refreshPage });
  return pageLink;
}

export const openLinks = () =>
  [pageLink, ...[...app.sessions].map((session) => session.link)].flatMap((open) => open ?? []);

/** The connection whose state the page's banner tells. */
export const shownLink = () => (app.shown ? app.shown.link : pageLink);

export function refreshPage() {
  const { page, route: shown, data } = app;
  if (page?.refresh && !link().paused) once(`refresh ${shown.path}`, async () => page.refresh?.(data));
}

export function closeIdleLinks() {
  for (const session of app.sessions) {
    if (session === app.shown || session.live) continue;
    session.close();
    app.sessions.delete(session);
  }
  if (app.shown?.link?.status !== "up" || app.busy.size > 0) return;
  pageLink?.close();
  pageLink = undefined;
}
