// What this browser remembers. Each game has a key of its own, so that tabs overwrite nothing.

const GAMES_MAX = 200;
/** @type {Map<string, string>} For a browser that keeps nothing. */
const fallback = new Map();
const prefix = `inarow ${new URL(document.baseURI).pathname} `;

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
  return { name: "", level: "easy", quiet: false, muted: false, ...read("preferences") };
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  write("preferences", { ...preferences(), ...changes });
}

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
  if (!before) for (const [old] of myGames().slice(GAMES_MAX)) forgetSeat(old);
}

/** @param {string} game */
export function forgetSeat(game) {
  write(`game ${game}`, undefined);
}

/** @returns {[string, Seat][]} Newest first. */
export function myGames() {
  const games = keys().flatMap((key) => (key.startsWith("game ") ? [key.slice("game ".length)] : []));
  /** @type {[string, Seat][]} */
  const seats = games.map((game) => [game, seatIn(game) ?? { at: 0 }]);
  return seats.sort((a, b) => b[1].at - a[1].at);
}

/** @param {string} game The rematch of it that is still going on, if there is one; else itself. */
export function currentGame(game) {
  let latest = game;
  for (let next = seatIn(game)?.next; next && seatIn(next); next = seatIn(next)?.next) latest = next;
  return seatIn(latest)?.outcome ? game : latest;
}

/**
 * The chat lasts as long as the tab.
 * @param {string} game
 * @param {Chat[]} [lines] To keep.
 * @returns {Chat[]}
 */
export function chatOf(game, lines) {
  try {
    if (lines) sessionStorage.setItem(prefix + game, JSON.stringify(lines));
    return lines ?? JSON.parse(sessionStorage.getItem(prefix + game) ?? "[]");
  } catch {
    return [];
  }
}

/** @returns {{name: string, key: string} | undefined} */
export const login = () => read("login");
/** @param {{name: string, key: string} | undefined} kept */
export const keepLogin = (kept) => write("login", kept);

/** Forgets the login, and loads the first page afresh, so that no link goes on as the account. */
export function becomeGuest() {
  keepLogin(undefined);
  location.assign(document.baseURI);
}

/**
 * @param {string} tournament
 * @returns {Part}
 */
export const partIn = (tournament) => read(`tournament ${tournament}`) ?? {};

/**
 * @param {string} tournament
 * @param {Part} [changes] Without any, it is forgotten.
 */
export function keepPart(tournament, changes) {
  write(`tournament ${tournament}`, changes && { ...partIn(tournament), ...changes });
}

export const myTournaments = () => keys().flatMap((key) => /^tournament (.*)/.exec(key)?.[1] ?? []);
