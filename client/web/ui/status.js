// How the game stands, in words, and what the player can do. Errors, offers and questions each have their own place,
// and no button gives its place to another while the game runs.

import { play } from "../board/input.js";
import { other, sameCell } from "../state/game.js";
import { nextLevel } from "../state/ladder.js";
import { openReview } from "../state/review.js";
import { startGame } from "../state/router.js";
import { prefer } from "../state/storage.js";
import { button, errorLine } from "./controls.js";
import { nextGameLink, privateLink } from "./correspondence.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { describeOpening, openingAnswers } from "./opening.js";
import { describePuzzle, puzzleButtons } from "./puzzle.js";
import { aim, cellName, longTime, openings, playerName, resultText, sideName } from "./words.js";

/** @import { Game } from "../state/game.js" */
/** @import { Session } from "../state/session.js" */

const RESIGN_WITHIN_MS = 6000;
const WARN_BELOW_MS = 120000;

/**
 * @param {Game} game
 * @returns {[headline: string, detail: string]}
 */
function describe(game) {
  const { state, pending, aimed, premove, hint } = game;
  const { rules, turn, last, ply } = state;
  if (state.puzzle) return describePuzzle(game, state.puzzle);
  if (!turn) return resultText(state, game.own);
  if (game.detached) return [t("Not connected here"), t("This board may be out of date.")];
  if (game.viewed !== undefined) return [t("Move %s of %s", game.viewed, ply), t("The game goes on meanwhile.")];
  if (state.opening) return describeOpening(state, state.opening);
  const headline =
    game.myTurn && !pending ? t("Your move") : t("%s to move", sideName(rules, pending ? other(turn) : turn));
  if (aimed && game.forbids(aimed)) return [headline, t("Renju forbids %s.", cellName(rules, aimed))];
  if (premove) return [headline, t("Your premove: %s.", cellName(rules, premove))];
  if (pending) return [headline, t("Sending %s...", cellName(rules, pending.cell))];
  if (hint) return [headline, t("Hint: %s.", cellName(rules, hint))];
  if (!last && ply > 0)
    return [headline, t("%s passed. A second pass in a row draws the game.", sideName(rules, other(turn)))];
  return [
    headline,
    last && ply > 1 ? t("%s played %s.", sideName(rules, other(turn)), cellName(rules, last)) : aim(rules),
  ];
}

/**
 * The grace of a player who is away, or the time for a move in a game without a clock.
 * @param {Session} session
 * @param {Game} game
 */
function countdown(session, game) {
  const { turn, players, deadline_ms: deadline } = game.state;
  if (!turn) return session.entry ? t("Your next game starts by itself.") : "";
  if (deadline === null || game.detached) return "";
  const left = game.countDown(deadline, performance.now());
  if (game.state.turn_ms) return t("Time left for this move: %s.", longTime(left));
  const seconds = Math.ceil(left / 1000);
  const away = Object.values(players).find((player) => !player?.connected);
  if (away) return t("%s is away, and has %s s to come back.", playerName(away), seconds);
  if (left > WARN_BELOW_MS) return "";
  return game.myTurn
    ? t("Move within %s s, or you lose.", seconds)
    : t("%s has %s s left to move.", playerName(players[turn]), seconds);
}

/**
 * @param {Session} session
 * @param {string} label
 * @param {Ask} request
 * @param {string} [look]
 */
function actionButton(session, label, request, look) {
  const { game } = session;
  const isRepeat = game?.state.offer?.kind === request.type && game.state.offer.by === game.state.you;
  return button(label, () => session.act(request), look, {
    disabled: !game?.may(request.type) || session.asking || isRepeat,
  });
}

/**
 * Beside the words: the next step with the board.
 * @param {import("../board/input.js").Mover} session
 * @param {Game} game
 */
export function boardButton(session, game) {
  const { aimed, state } = game;
  const confirm = () => {
    game.aimed = undefined;
    if (aimed) play(session, game, aimed);
  };
  if (game.viewed !== undefined && state.turn)
    return button(t("Back to the game"), () => game.view(state.ply), "primary");
  if (aimed && game.isFree(aimed) && game.canMove)
    return button(t("Play %s", cellName(state.rules, aimed)), confirm, "primary", { key: "play" });
  if (aimed && game.isFree(aimed) && game.canPremove && !sameCell(aimed, game.premove))
    return button(t("Premove %s", cellName(state.rules, aimed)), confirm, "", { key: "premove" });
  if (state.turn_ms && state.you && !game.myTurn) return nextGameLink(state.game);
  return game.premove && button(t("Cancel"), () => Object.assign(game, { premove: undefined }));
}

/** @param {Game} game */
function nextLevelButton({ state }) {
  const level = nextLevel(state);
  const start = () => {
    prefer({ level });
    startGame({ type: "play", ...state.rules, opponent: "computer", level });
  };
  return level && button(t("Play level %s", level), start, "primary");
}

/**
 * @param {Session} session
 * @param {Game} game
 */
function standingButtons(session, game) {
  const { you, turn, tournament, ply, offer, rules, puzzle, result } = game.state;
  const hasLost = !!game.opponent?.computer && result?.winner === (you && other(you));
  if (puzzle) return puzzleButtons(session, game, puzzle);
  /** Asking for what is on offer would accept it, which only Accept does. */
  const ask = (/** @type {string} */ label, /** @type {string} */ type, /** @type {string} */ look = "") =>
    offer?.kind === type
      ? button(label, () => {}, look, { disabled: true })
      : actionButton(session, label, { type }, look);
  const askToResign = () => Object.assign(game, { resigningUntil: performance.now() + RESIGN_WITHIN_MS });
  if (turn)
    return (
      you && [
        game.known.has("hint") && ask(t("Hint"), "hint"),
        !!openings()[rules.opening ?? ""]?.variant && ask(t("Pass"), "pass"),
        ask(t("Take back"), "takeback"),
        ask(t("Offer draw"), "draw"),
        button(t("Resign"), askToResign, "", { disabled: !game.may("resign") }),
      ]
    );
  return [
    tournament
      ? h("a", { class: "button primary", href: `t/${tournament}` }, t("Standings"))
      : you && ask(t("Rematch"), "rematch", hasLost || nextLevel(game.state) ? "" : "primary"),
    ply > 0 &&
      button(t("Review"), () => openReview(game, !!session.id), hasLost && !game.review ? "primary" : "", {
        disabled: !!game.review && !game.review.error,
      }),
    nextLevelButton(game) || h("a", { class: "button", href: "./" }, t("New game")),
  ];
}

/** @param {State} state */
function describeOffer({ offer, players }) {
  const name = playerName(offer && players[offer.by]);
  /** @type {Record<string, string>} */
  const sentences = {
    draw: t("%s offers a draw.", name),
    takeback: t("%s asks to take their move back.", name),
    rematch: offer?.setup ? t("%s offers a rematch from a new position.", name) : t("%s offers a rematch.", name),
  };
  return sentences[offer?.kind ?? ""] ?? t("%s makes an offer that needs a newer page.", name);
}

/**
 * @param {Session} session
 * @param {Game} game
 */
function offerView(session, game) {
  const { offer, you } = game.state;
  const answers = offer &&
    game.may("decline") && [
      actionButton(session, t("Accept"), { type: offer.kind }, "primary"),
      actionButton(session, t("Decline"), { type: "decline" }),
    ];
  const words =
    offer && !game.detached && (offer.by === you ? t("Waiting for the answer…") : describeOffer(game.state));
  return h(
    "div",
    { class: "offer" },
    h("p", { "aria-live": "polite" }, words),
    answers && h("span", { key: offer.kind }, answers),
  );
}

/**
 * @param {Session} session
 * @param {Game} game
 */
function question(session, game) {
  if (game.may("resign") && performance.now() < game.resigningUntil)
    return [
      actionButton(session, t("Yes, resign"), { type: "resign" }, "danger"),
      button(t("Keep playing"), () => Object.assign(game, { resigningUntil: 0 })),
    ];
  return (
    (game.may("choose") || game.may("declare")) &&
    openingAnswers(game.state).map(([label, request]) => actionButton(session, label, request, "primary"))
  );
}

/** @param {HTMLElement} answers On a small phone, new ones may be below the screen's edge. */
function bringIntoSight(answers) {
  const count = String(answers.childElementCount);
  if (answers.dataset.count !== count && count !== "0") answers.scrollIntoView({ block: "nearest" });
  answers.dataset.count = count;
}

/**
 * @param {Session} session
 * @param {Game} game
 */
export function statusView(session, game) {
  const [headline, detail] = describe(game);
  const hasLeft = !game.state.turn && game.state.you && !game.state.tournament && !game.opponent?.connected;
  const ticking = countdown(session, game);
  const words = h(
    "div",
    { class: "words" },
    h(
      "div",
      { role: "status" },
      h("h2", {}, headline),
      h("p", { class: "detail" }, session.note || detail, hasLeft && ` ${t("Your opponent has left.")}`),
    ),
    h("p", { class: "detail countdown" }, ticking),
    errorLine(session.error),
  );
  return h(
    "div",
    { class: "status" },
    h("div", { class: "now" }, words, boardButton(session, game)),
    h("div", { class: "buttons" }, standingButtons(session, game)),
    h("div", { class: "buttons question", drawn: bringIntoSight }, question(session, game)),
    offerView(session, game),
    game.playing && privateLink(game.state.game),
  );
}
