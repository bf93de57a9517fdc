// A place in a tournament. Its token is kept in the browser, and leads to whichever game is running.

import { t } from "../ui/i18n.js";
import { tell } from "./app.js";
import { keepPart, login, newNonce, partIn } from "./storage.js";

/** @param {Tournament} tournament It has ended, and so has any part in it. */
export function noteEnd({ tournament, title, status }) {
  const name = title || tournament;
  if (partIn(tournament).token)
    tell(status === "over" ? t("The tournament %s is over.", name) : t("The tournament %s was called off.", name));
  keepPart(tournament, { token: undefined, nonce: undefined });
}

export class Entry {
  /** @param {string} tournament */
  constructor(tournament) {
    this.tournament = tournament;
  }

  /** @param {Summary} summary A running game. It has an entry if this browser's entrant plays in it. */
  static playing({ tournament = "", players }) {
    const { token, withdrawn, name } = partIn(tournament);
    return token && !withdrawn && Object.values(players).some((player) => player?.name === name)
      ? new Entry(tournament)
      : undefined;
  }

  /**
   * A seat in a tournament's game makes its connection the entrant's, also on a second device.
   * @param {State} state
   * @param {Entry | undefined} entry
   */
  static after({ tournament, you, token, withdrawn, players }, entry) {
    if (withdrawn) return entry?.stayOut();
    if (!tournament || !you || !token) return entry;
    keepPart(tournament, {
      token,
      name: players[you]?.name,
      account: players[you]?.account ? login()?.name : undefined,
    });
    return entry ?? new Entry(tournament);
  }

  /** @returns {Ask} */
  request() {
    const { tournament } = this;
    const { token, nonce = newNonce() } = partIn(tournament);
    keepPart(tournament, { nonce });
    return token ? { type: "resume", token } : { type: "enter", tournament, nonce };
  }

  /** @param {Message} reply To that request. One who has withdrawn before the start is forgotten, and enters anew. */
  takeReply(reply) {
    const again = reply.type === "error" && reply.code === "bad_token" && partIn(this.tournament).withdrawn;
    if (reply.type === "error" && reply.code !== "login_required") this.#forget();
    keepPart(this.tournament, { withdrawn: undefined });
    return again ? "again" : "done";
  }

  /** @param {Message} message */
  take(message) {
    const { tournament } = this;
    if (message.type === "tournament" && message.token && message.token !== partIn(tournament).token)
      keepPart(tournament, { token: message.token, name: message.name, account: login()?.name });
    if (message.type === "notice" && message.code === "removed") this.#forget();
    else if (message.type === "notice" && message.code === "withdrawn") this.stayOut();
    else if (message.type === "tournament" && hasEnded(message)) noteEnd(message);
    else return "in";
    return "over";
  }

  /**
   * The token is kept, but is sent again only when the player asks to come back in.
   * @returns {undefined}
   */
  stayOut() {
    keepPart(this.tournament, { withdrawn: true });
  }

  #forget() {
    keepPart(this.tournament, { token: undefined, nonce: undefined });
  }
}

/** @param {Pick<Tournament, "status">} tournament */
export const hasEnded = ({ status }) => status === "over" || status === "cancelled";
