// The player's correspondence games. None of them holds a connection, so the page asks the server how they stand.

import { t } from "../ui/i18n.js";
import { app } from "./app.js";
import { other } from "./game.js";
import { go, link } from "./router.js";
import { keepSeat, login, myGames, seatIn } from "./storage.js";

const [ASK_EVERY_MS, HIDDEN_EVERY_MS] = [5000, 50000];
const TOKENS_A_REQUEST = 80;
/** @type {Set<string> | undefined} The turns that the player has been told of, or has found on arriving. */
let known;

/** The game that is shown knows better than the last list. */
export const dueGames = () =>
  app.correspondence.filter(({ game, your_turn: due }) =>
    game === app.shown?.game?.state.game ? app.shown.game.myTurn : due,
  );

/** @param {number} count */
export const dueText = (count) => (count === 1 ? t("Your turn in 1 game") : t("Your turn in %s games", count));

export const mayAskToNotify = () => globalThis.Notification?.permission === "default";

function notify() {
  const due = app.correspondence.filter((own) => own.your_turn);
  const turns = due.map(({ game, ply }) => `${game} ${ply}`);
  const fresh = due.find((_, index) => known && !known.has(turns[index]));
  known = new Set(turns);
  if (!fresh || document.hasFocus() || globalThis.Notification?.permission !== "granted") return;
  try {
    new Notification(dueText(due.length), { tag: "inarow", body: "inarow" }).onclick = () => {
      window.focus();
      go(`g/${fresh.game}`);
    };
  } catch {
    // Phones let only a service worker notify. The tab's title still tells.
  }
}

/**
 * One request holds only so many tokens, and each answer has the account's games again.
 * @returns {Promise<OwnGame[] | undefined>}
 */
async function askForOwn() {
  const tokens = myGames().flatMap(([, seat]) => (seat.days && !seat.outcome && !seat.account && seat.token) || []);
  /** @type {Map<string, OwnGame>} */
  const games = new Map();
  for (let first = !!login(); first || tokens.length > 0; first = false) {
    const reply = await link().request({ type: "mine", tokens: tokens.splice(0, TOKENS_A_REQUEST) });
    if (reply?.type !== "games") return undefined;
    for (const own of /** @type {OwnGame[]} */ (reply.games)) games.set(own.game, own);
  }
  const rank = (/** @type {OwnGame} */ own) => (own.your_turn ? 0 : own.status === "playing" ? 1 : 2);
  return [...games.values()].sort((a, b) => rank(a) - rank(b) || (a.deadline_ms ?? 0) - (b.deadline_ms ?? 0));
}

/** @param {OwnGame} own Kept, so that its result can be told once it has ended in the player's absence. */
function remember({ game, status, rules, players, you, unsettled, token }) {
  const opponent = players[other(you)];
  if (status !== "playing" || !opponent || (token && !seatIn(game))) return;
  const account = token ? undefined : login()?.name;
  keepSeat(game, {
    days: true,
    rules,
    opponent: { ...opponent, connected: true },
    side: you,
    settled: !unsettled,
    account,
  });
}

export async function checkCorrespondence() {
  const games = await askForOwn();
  app.correspondenceStaleAt = performance.now() + (document.hidden ? HIDDEN_EVERY_MS : ASK_EVERY_MS);
  if (!games) return;
  app.accountGames = app.accountGames.filter((id) => games.some(({ game }) => game === id));
  app.correspondence = games.filter((own) => own.turn_ms);
  app.correspondence.forEach(remember);
  notify();
}
