// Fetches a finished game's review.

import { Link } from "../net/link.js";
import { t } from "../ui/i18n.js";
import { changed, refusal } from "./app.js";

/**
 * @param {import("./game.js").Game} game
 * @returns {number[]} The plies after the faulty moves.
 */
export const turningPoints = (game) => game.review?.moves?.flatMap((move, at) => (move.verdict ? [at + 1] : [])) ?? [];

/**
 * On a connection of its own, so that neither chat nor a rematch waits for it.
 * @param {import("./game.js").Game} game
 */
export function openReview(game, isStored = true) {
  const request = isStored
    ? { game: game.state.game }
    : { ...game.state.rules, position: game.start, moves: game.mainMoves };
  const end = (/** @type {typeof game.review} */ review) => {
    // The player may have closed it meanwhile, or asked for a rematch.
    if (!game.review) return link.close();
    game.review = review;
    const points = turningPoints(game);
    // The player's last fault is the one that has decided the game.
    const first = points.findLast((ply) => game.stoneAt(ply - 1) === game.own) ?? points[0];
    if (first) game.viewMain(first);
    link.close();
    changed();
  };
  const take = (/** @type {Message} */ reply) =>
    end(reply.type === "review" ? { moves: reply.moves } : { error: refusal(reply) });
  /** @type {Link} */
  const link = new Link({
    greeted: () => link.ask({ type: "review", ...request }, take),
    changed: () =>
      link.status !== "up" &&
      !game.review?.moves &&
      !game.review?.error &&
      end({ error: t("The connection was lost. Ask for the review again once it is back.") }),
  });
  link.patient = true;
  game.review = {};
}
