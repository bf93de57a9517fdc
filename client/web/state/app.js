// The page's one state. The server's messages and the player's intents change it, and the views only read it.

import { t } from "../ui/i18n.js";
import { keepLogin } from "./storage.js";

const NEWS_MS = 15000;

/** @type {App} */
export const app = {
  route: { path: "", name: "", query: new URLSearchParams() },
  sessions: new Set(),
  data: {},
  fields: {},
  error: "",
  busy: new Set(),
  news: [],
  challenges: new Map(),
  accountGames: [],
  correspondence: [],
  correspondenceStaleAt: 0,
  sounds: [],
  about: { url: null, outdated: false },
};

let draw = () => {};
let drawIsDue = false;

/** @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

/** The page is drawn once, as soon as the present event has been dealt with. */
export function changed() {
  if (drawIsDue) return;
  drawIsDue = true;
  queueMicrotask(() => {
    drawIsDue = false;
    draw();
  });
}

/** @param {string} sentence Something that has happened unasked. It shows on every page, for a while. */
export function tell(sentence) {
  if (app.news.includes(sentence)) return;
  app.news.push(sentence);
  setTimeout(dismiss, NEWS_MS, sentence);
  changed();
}

/** @param {string} sentence */
export function dismiss(sentence) {
  app.news = app.news.filter((other) => other !== sentence);
  changed();
}

/**
 * Does nothing while the last act of that name is still under way.
 * @param {string} name
 * @param {() => Promise<unknown>} act
 */
export async function once(name, act) {
  if (app.busy.has(name)) return;
  app.busy.add(name);
  changed();
  try {
    await act();
  } finally {
    app.busy.delete(name);
    changed();
  }
}

/** @param {Dialog} dialog */
export function openDialog(dialog) {
  app.dialog = dialog;
  changed();
}

export function closeDialog() {
  app.dialog = undefined;
  changed();
}

/** @param {Message | undefined} reply Empty unless it is an error, or none has come. */
export function refusal(reply) {
  if (!reply) return t("That needs the connection. Try again once it is back.");
  if (reply.type !== "error") return "";
  return reply.code === "bad_login" ? t("The name or the password is wrong.") : t("Sorry: %s.", reply.message);
}

/** @param {Message} message From any connection. */
export function noteForAll(message) {
  if (message.type === "challenge" && !app.challenges.has(message.game)) app.sounds.push("offer");
  if (message.type === "challenge") app.challenges.set(message.game, message);
  const challenger = message.type === "challenge_over" && app.challenges.get(message.game)?.from;
  if (challenger && message.reason === "withdrawn") tell(t("%s has taken the challenge back.", challenger));
  if (message.type === "challenge_over" || message.type === "state") app.challenges.delete(message.game);
  if (message.type === "notice" && message.code !== "paused") tell(message.message);
  if (["your_turn", "account"].includes(message.type) || "turn_ms" in message) app.correspondenceStaleAt = 0;
  if (message.type === "welcome") app.motd = message.motd;
  if (message.type === "welcome") dismiss(refusal(undefined));
  if (message.type !== "account") return;
  app.accountGames = message.games;
  app.challenges.clear();
  keepLogin({ name: message.name, key: message.key });
}
