// Looks after the games and tournaments that this browser has a part in, wherever the player is on the page.

import { t } from "../ui/i18n.js";
import { outcomeNames } from "../ui/words.js";
import { app, tell } from "./app.js";
import { hasEnded, noteEnd } from "./entry.js";
import { outcomeOf } from "./game.js";
import { link, openSession } from "./router.js";
import { challengeGone } from "./session.js";
import { forgetSeat, keepPart, keepSeat, myGames, myTournaments, partIn } from "./storage.js";

const GAMES_MAX = 10;

/** @param {string} tournament */
export const entrantOf = (tournament) =>
  [...app.sessions].find((session) => session.entry?.tournament === tournament && session.live);

/** @param {string} id */
const isHeld = (id) => [...app.sessions].some((session) => session.id === id && !session.watching);

/**
 * An opening may have changed the sides meanwhile. Then the names tell, unless they are the same.
 * @param {Summary["players"]} players
 * @param {Seat} seat
 */
function mayBeOwn(players, { side, settled, opponent }) {
  const others = Object.values(players).filter((player) => player?.name !== opponent?.name);
  return side && settled ? [players[side]] : others.length > 0 ? others : Object.values(players);
}

/**
 * A seat is taken back unasked only while it is empty, since another tab or device may have it.
 * @param {string} id
 * @param {Seat} seat
 */
async function checkGame(id, seat) {
  const reply = await link().request({ type: "peek", game: id });
  if (isHeld(id)) return;
  if (reply?.type === "error" && reply.code === "not_found") {
    if (seat.rules) keepSeat(id, { outcome: "over" });
    else forgetSeat(id);
    if (seat.play?.to) tell(challengeGone(seat.play));
  }
  if (reply?.type !== "games") return;
  const { status, players } = reply.games[0];
  const isEmpty =
    status === "waiting"
      ? !Object.values(players).some((player) => player?.connected)
      : mayBeOwn(players, seat).some((player) => !player?.connected);
  if (status !== "over" && seat.token && isEmpty && !seat.days) openSession({ id });
  if (status !== "over") return;
  const record = await link().request({ type: "record", game: id });
  if (record?.type !== "record") return;
  // A guest's game may have begun and ended while they were away.
  const side = (seat.settled ?? !seat.days) ? seat.side : undefined;
  const outcome = outcomeOf(record.result, side) ?? "over";
  keepSeat(id, { rules: record.rules, outcome });
  const names = Object.values(record.players).map((player) => player?.name);
  if (seat.days) tell(t("The game %s has ended: %s.", names.join(" – "), outcomeNames()[outcome]));
}

/** @param {string} tournament */
async function checkTournament(tournament) {
  const reply = await link().request({ type: "standings", tournament });
  if (reply?.type === "error" && reply.code === "not_found") keepPart(tournament);
  if (reply?.type !== "tournament") return;
  const { withdrawn, name } = partIn(tournament);
  const row = reply.standings.find((standing) => standing.name === name);
  if (hasEnded(reply)) noteEnd(reply);
  else if (row?.withdrawn) keepPart(tournament, { withdrawn: true });
  else if (!withdrawn && !row?.connected && !entrantOf(tournament)) openSession({ tournament });
}

export async function checkSeats() {
  const unfinished = myGames().filter(
    ([id, seat]) =>
      !seat.outcome &&
      !isHeld(id) &&
      !app.correspondence.some(({ game }) => game === id) &&
      (seat.rules || seat.days || seat.play?.opponent === "friend"),
  );
  for (const tournament of myTournaments())
    if (partIn(tournament).token && !entrantOf(tournament)) await checkTournament(tournament);
  for (const [id, seat] of unfinished.slice(0, GAMES_MAX)) await checkGame(id, seat);
}
