// What any connection learns of the visitor's account.
import { keepLogin, login } from "./storage.js";

export const self = {
  /** @type {Map<string, Challenge>} */
  challenges: new Map(),
  /** @type {string[]} The games that were running at the last login. */
  games: [],
};

/** @param {Message} message */
export function noteForSelf(message) {
  if (message.type === "challenge") self.challenges.set(message.game, message);
  if (message.type === "challenge_over" || message.type === "state") self.challenges.delete(message.game);
  if (message.type !== "account") return;
  self.games = message.games;
  self.challenges.clear();
  keepLogin({ name: message.name, key: message.key });
}

/** @param {Player | null | undefined} player */
export const isSelf = (player) => !!player?.account && player.name === login()?.name;
