// What this browser remembers. Each game has a key of its own, so that tabs overwrite nothing.

const GAMES_MAX = 200;
/** @type {Map<string, string>} For a browser that keeps nothing. */
const fallback = new Map();
const BASE = globalThis.document?.baseURI ?? "http://localhost/";
/** The page's path, which may be below the server's root. */
export const ROOT = new URL(BASE).pathname;
const prefix = `inarow ${ROOT} `;

/** @param {string} path */
export const address = (path) => new URL(path, BASE).href;

export const newNonce = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(18))));

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(fallback.get(key) ?? localStorage.getItem(prefix + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Undefined removes it.
 */
function write(key, value) {
  fallback.delete(key);
  try {
    if (value === undefined) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, JSON.stringify(value));
  } catch {
    if (value !== undefined) fallback.set(key, JSON.stringify(value));
  }
}

function keys() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return own.map((key) => key.slice(prefix.length));
  } catch {
    return [...fallback.keys()];
  }
}

/** @returns {Preferences} */
export function preferences() {
  return { name: "", level: "1", quiet: false, muted: false, ...read("preferences") };
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  write("preferences", { ...preferences(), ...changes });
}

/** @returns {Progress} */
export const progress = () => ({ level: 1, losses: 0, results: {}, skill: 1, ...read("progress") });
/** @param {Partial<Progress>} changes */
export const keepProgress = (changes) => write("progress", { ...progress(), ...changes });

/**
 * @param {string} game
 * @returns {Seat | undefined}
 */
export function seatIn(game) {
  return read(`game ${game}`);
}

/**
 * @param {string} game
 * @param {Partial<Seat>} changes
 */
export function keepSeat(game, changes) {
  const before = seatIn(game);
  const seat = { at: Date.now(), ...before, ...changes };
  if (JSON.stringify(seat) !== JSON.stringify(before)) write(`game ${game}`, seat);
  // A correspondence game outlasts any number of others, and this may be the only copy of its token.
  if (!before)
    for (const [old, { days, outcome }] of allGames().slice(GAMES_MAX)) if (!days || outcome) forgetSeat(old);
}

/** @param {string} game */
export function forgetSeat(game) {
  write(`game ${game}`, undefined);
}

/** @returns {[string, Seat][]} Newest first. */
function allGames() {
  const games = keys().flatMap((key) => (key.startsWith("game ") ? [key.slice("game ".length)] : []));
  /** @type {[string, Seat][]} */
  const seats = games.map((game) => [game, seatIn(game) ?? { at: 0 }]);
  return seats.sort((a, b) => b[1].at - a[1].at);
}

/** @param {{account?: string}} kept An account's games and entries show only while it is signed in. */
const isVisitors = ({ account }) => !account || account === login()?.name;

export const myGames = () => allGames().filter(([, seat]) => isVisitors(seat));

/** @param {string} game The rematch of it that is still going on, if there is one; else itself. */
export function currentGame(game) {
  let latest = game;
  for (let next = seatIn(game)?.next; next && seatIn(next); next = seatIn(next)?.next) latest = next;
  return seatIn(latest)?.outcome ? game : latest;
}

/** @param {string} key For what lasts as long as the tab. */
export function keptInTab(key) {
  try {
    return JSON.parse(sessionStorage.getItem(prefix + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keepInTab(key, value) {
  try {
    sessionStorage.removeItem(prefix + key);
    if (value !== undefined) sessionStorage.setItem(prefix + key, JSON.stringify(value));
  } catch {
    // It stays until the next reload.
  }
}

/** By this the server counts a guest once, however many connections and tabs they have. */
export function visitor() {
  if (!read("visitor")) write("visitor", newNonce());
  return read("visitor");
}

/** @returns {{name: string, key: string} | undefined} */
export const login = () => read("login");
/** @param {{name: string, key: string} | undefined} kept */
export const keepLogin = (kept) => write("login", kept);

/** @param {Player | null | undefined} player */
export const isSelf = (player) => !!player?.account && player.name === login()?.name;

/** Forgets the login, and loads the first page afresh, so that no link goes on as the account. */
export function becomeGuest() {
  keepLogin(undefined);
  location.assign(BASE);
}

/**
 * @param {string} tournament
 * @returns {Part}
 */
export function partIn(tournament) {
  const part = read(`tournament ${tournament}`) ?? {};
  return isVisitors(part) ? part : { organiser: part.organiser };
}

/**
 * @param {string} tournament
 * @param {Part} [changes] Without any, it is forgotten.
 */
export function keepPart(tournament, changes) {
  write(
    `tournament ${tournament}`,
    changes && { ...(changes.organiser ? read(`tournament ${tournament}`) : partIn(tournament)), ...changes },
  );
}

export const myTournaments = () => keys().flatMap((key) => /^tournament (.*)/.exec(key)?.[1] ?? []);
