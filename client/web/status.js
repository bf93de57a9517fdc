// How the game stands, in words, and the buttons that fit.

import { button, h, redraw } from "./dom.js";
import { t } from "./i18n.js";
import { other, stoneAt } from "./model.js";
import { aim, cellName, playerName, resultText, sideName } from "./words.js";

/**
 * @param {State} state
 * @returns {[headline: string, detail: string]}
 */
function describeOpening({ opening, rules, ply, turn, you, players }) {
  const actor = playerName(players[turn ?? "x"]);
  if (turn !== you) {
    return [
      opening?.step === "place" ? t("%s is placing stones", actor) : t("%s is choosing a side", actor),
      t("In swap2, one sets up the opening, and the other chooses a side."),
    ];
  }
  if (opening?.step !== "place") return [t("Choose your side"), t("%s moves next.", sideName(rules, "o"))];
  return [
    t("Place a stone for %s (%s to go)", sideName(rules, stoneAt(ply)), opening.left),
    t("Keep it even: your opponent then chooses a side."),
  ];
}

/**
 * @param {import("./model.js").Model} model
 * @param {State} state
 * @returns {[headline: string, detail: string]}
 */
function describe(model, state) {
  const { rules, turn, you, last, ply } = state;
  if (!turn) return resultText(state);
  if (state.opening) return describeOpening(state);
  const headline =
    turn === you && !model.pending
      ? t("Your move")
      : t("%s to move", sideName(rules, model.pending ? other(turn) : turn));
  if (model.pending && model.haltedAt !== undefined)
    return [headline, t("Sending %s...", cellName(rules, model.pending.cell))];
  if (model.hint) return [headline, t("Hint: %s.", cellName(rules, model.hint))];
  return [
    headline,
    last && ply > 1 ? t("%s played %s.", sideName(rules, stoneAt(ply - 1)), cellName(rules, last)) : aim(rules),
  ];
}

/** @param {State} state Empty without an offer, or for a kind that is unknown here. */
function describeOffer({ offer, you, players }) {
  if (!offer) return "";
  const name = playerName(players[offer.by]);
  /** @type {Record<string, string>} */
  const sentences = {
    draw: t("%s offers a draw.", name),
    takeback: t("%s asks to take their move back.", name),
    rematch: offer.setup ? t("%s offers a rematch from a new position.", name) : t("%s offers a rematch.", name),
  };
  return offer.by === you ? t("Waiting for the answer…") : (sentences[offer.kind] ?? "");
}

export class Status {
  #words = h("div", { class: "words", role: "status" });
  #countdown = h("p", { class: "detail" });
  #announcement = h("p", { class: "announcement", "aria-live": "polite" });
  #buttons = h("div", { class: "buttons" });
  element = h("div", { class: "status" }, this.#words, this.#countdown, this.#buttons, this.#announcement);
  #resigning = false;
  #table;
  #changed;

  /**
   * @param {import("./table.js").Table} table
   * @param {() => void} changed
   */
  constructor(table, changed) {
    this.#table = table;
    this.#changed = changed;
  }

  /**
   * @param {State} state
   * @param {Cell | undefined} chosen
   */
  draw(state, chosen) {
    const { model, announcement } = this.#table;
    const offer = describeOffer(state);
    const notice = offer ? "" : this.#table.notice;
    const [headline, detail] = describe(model, state);
    const away = state.turn && [state.players.x, state.players.o].find((player) => !player?.connected);
    const seconds = Math.ceil(Math.max((state.deadline_ms ?? 0) - model.passed(performance.now()), 0) / 1000);
    const countdown =
      away && state.deadline_ms !== null
        ? t("%s is away, and has %s s to come back.", playerName(away), seconds)
        : this.#table.entered && !state.turn
          ? t("Your next game starts by itself.")
          : "";
    this.#resigning &&= model.playing;
    redraw(this.#words, [headline, detail, notice, offer], () => [
      h("h2", {}, headline),
      h("p", { class: offer ? "offer" : notice ? "detail notice" : "detail" }, offer || notice || detail),
    ]);
    redraw(this.#countdown, countdown, () => [countdown]);
    redraw(this.#announcement, announcement, () => [announcement]);
    const shown = [
      state.status,
      state.opening,
      state.offer,
      model.myTurn,
      state.actions,
      model.opponent,
      model.viewed === undefined,
      this.#resigning,
      chosen,
    ];
    redraw(this.#buttons, shown, () => this.#drawButtons(state, chosen));
  }

  /**
   * @param {string} label
   * @param {Ask} request
   * @param {{look?: string, disabled?: boolean}} options
   */
  #asker(label, request, { look, disabled = false } = {}) {
    const element = button(label, () => this.#table.ask(request), look);
    element.disabled = disabled;
    return element;
  }

  /** @param {string} kind */
  #drawAnswers(kind) {
    // An offer can take another's place just under a finger.
    const accept = this.#asker(t("Accept"), { type: kind }, { look: "primary", disabled: true });
    setTimeout(() => accept.removeAttribute("disabled"), 600);
    return [accept, this.#asker(t("Decline"), { type: "decline" })];
  }

  /** @param {boolean} resigning */
  #confirm(resigning) {
    this.#resigning = resigning;
    this.#changed();
  }

  /**
   * @param {State} state
   * @param {Cell | undefined} chosen
   */
  #drawButtons(state, chosen) {
    const { model } = this.#table;
    const { rules, opening, offer } = state;
    const computer = !!model.opponent?.computer;
    if (offer && model.may("decline") && describeOffer(state) && !chosen) return this.#drawAnswers(offer.kind);
    if (!state.you && state.turn) return [];
    if (!model.playing && state.tournament)
      return [h("a", { class: "button primary", href: `t/${state.tournament}` }, t("Standings"))];
    if (!model.playing) {
      const gone = !model.may("rematch");
      return [
        state.you &&
          this.#asker(
            gone ? t("Opponent has left") : t("Rematch"),
            { type: "rematch" },
            { look: "primary", disabled: gone || !!offer },
          ),
        h("a", { class: "button", href: "./" }, t("New game")),
      ];
    }
    if (model.viewed !== undefined) {
      const back = () => {
        model.view(Number.POSITIVE_INFINITY);
        this.#changed();
      };
      return [button(t("Back to the game"), back, "primary")];
    }
    if (chosen) return [button(t("Play %s", cellName(rules, chosen)), () => this.#table.move(chosen), "primary")];
    if (this.#resigning) {
      return [
        this.#asker(t("Yes, resign"), { type: "resign" }, { look: "danger" }),
        button(t("Keep playing"), () => this.#confirm(false)),
      ];
    }
    if (model.may("choose") && opening?.step === "choose") {
      return opening.choices.map((take) => {
        const label = take === "x" || take === "o" ? t("Take %s", sideName(rules, take)) : t("Add two stones");
        return this.#asker(label, { type: "choose", take }, { look: "primary" });
      });
    }
    return [
      computer && this.#asker(t("Hint"), { type: "hint" }, { disabled: !model.may("hint") }),
      !state.rated &&
        !state.tournament &&
        this.#asker(t("Take back"), { type: "takeback" }, { disabled: !model.may("takeback") || !!offer }),
      !computer && this.#asker(t("Offer draw"), { type: "draw" }, { disabled: !!offer }),
      button(t("Resign"), () => this.#confirm(true)),
    ];
  }
}
