// The player's correspondence games. None of them holds a connection, so the page asks the server how they stand.

import { t } from "../ui/i18n.js";
import { app } from "./app.js";
import { go, link } from "./router.js";
import { login, myGames } from "./storage.js";

const [ASK_EVERY_MS, HIDDEN_EVERY_MS] = [5000, 50000];
const TOKENS_A_REQUEST = 80;
/** @type {Set<string> | undefined} The turns that the player has been told of, or has found on arriving. */
let known;

/** The game that is shown knows better than the last list. */
export const dueGames = () =>
  app.own.filter(({ game, your_turn: due }) => (game === app.shown?.game?.state.game ? app.shown.game.myTurn : due));

/** @param {number} count */
export const dueText = (count) => (count === 1 ? t("Your turn in 1 game") : t("Your turn in %s games", count));

export const mayAskToNotify = () => globalThis.Notification?.permission === "default";

function notify() {
  const due = app.own.filter((own) => own.your_turn);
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

export async function checkCorrespondence() {
  const kept = myGames().filter(([, seat]) => seat.days && !seat.outcome && seat.token && !seat.account);
  const tokens = kept.slice(0, TOKENS_A_REQUEST).map(([, seat]) => seat.token);
  const reply = login() || tokens.length > 0 ? await link().request({ type: "mine", tokens }) : { type: "none" };
  app.ownStaleAt = performance.now() + (document.hidden ? HIDDEN_EVERY_MS : ASK_EVERY_MS);
  if (!reply || reply.type === "error") return;
  app.own = "games" in reply ? /** @type {OwnGame[]} */ (reply.games).filter((own) => own.turn_ms) : [];
  notify();
}
