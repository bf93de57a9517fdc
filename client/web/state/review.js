// Fetches a finished game's review.

import { Link } from "../net/link.js";
import { t } from "../ui/i18n.js";
import { changed, refusal } from "./app.js";

/**
 * On a connection of its own, so that neither chat nor a rematch waits for it.
 * @param {import("./game.js").Game} game
 */
export function openReview(game) {
  const end = (/** @type {typeof game.review} */ review) => {
    game.review = review;
    link.close();
    changed();
  };
  const take = (/** @type {Message} */ reply) =>
    end(reply.type === "review" ? { moves: reply.moves } : { error: refusal(reply) });
  /** @type {Link} */
  const link = new Link({
    greeted: () => link.ask({ type: "review", game: game.state.game }, take),
    changed: () =>
      link.status !== "up" &&
      !game.review?.moves &&
      !game.review?.error &&
      end({ error: t("The connection was lost. Ask for the review again once it is back.") }),
  });
  link.patient = true;
  game.review = {};
}
