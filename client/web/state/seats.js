// Looks after the games and tournaments that this browser has a part in, wherever the player is on the page.

import { app } from "./app.js";
import { noteEnd } from "./entry.js";
import { outcomeOf } from "./game.js";
import { link, openSession } from "./router.js";
import { forgetSeat, keepPart, keepSeat, myGames, myTournaments, partIn } from "./storage.js";

const GAMES_MAX = 10;

/** @param {string} tournament */
export const entrantOf = (tournament) =>
  [...app.sessions].find((session) => session.entry?.tournament === tournament && session.live);

/** @param {string} id */
const isHeld = (id) => [...app.sessions].some((session) => session.id === id && !session.watching);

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
  }
  if (reply?.type !== "games") return;
  const { status, players } = reply.games[0];
  // An opening may have changed the sides, so a seat of unknown side counts as empty only if both are.
  const own = seat.side && !reply.games[0].rules.opening ? [players[seat.side]] : Object.values(players);
  const isEmpty =
    status === "waiting"
      ? !own.some((player) => player?.connected)
      : own.some((player) => !player?.connected && player?.name !== seat.opponent?.name) ||
        !own.some((player) => player?.connected);
  if (status !== "over" && seat.token && isEmpty) openSession({ id });
  if (status !== "over") return;
  const record = await link().request({ type: "record", game: id });
  if (record?.type === "record") keepSeat(id, { outcome: outcomeOf(record.result, seat.side) ?? "over" });
}

/** @param {string} tournament */
async function checkTournament(tournament) {
  const reply = await link().request({ type: "standings", tournament });
  if (reply?.type === "error" && reply.code === "not_found") keepPart(tournament);
  if (reply?.type !== "tournament") return;
  const { withdrawn, name } = partIn(tournament);
  const row = reply.standings.find((standing) => standing.name === name);
  if (["over", "cancelled"].includes(reply.status)) noteEnd(reply);
  else if (row?.withdrawn) keepPart(tournament, { withdrawn: true });
  else if (!withdrawn && !row?.connected && !entrantOf(tournament)) openSession({ tournament });
}

export async function checkSeats() {
  if (app.shown?.phase === "loading") return;
  const unfinished = myGames().filter(
    ([id, seat]) => !seat.outcome && !isHeld(id) && (seat.rules ?? seat.play?.opponent === "friend"),
  );
  for (const tournament of myTournaments())
    if (partIn(tournament).token && !entrantOf(tournament)) await checkTournament(tournament);
  for (const [id, seat] of unfinished.slice(0, GAMES_MAX)) await checkGame(id, seat);
}
