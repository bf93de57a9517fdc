// A finished game's review: the chances as a graph, its turning points, and the better moves.
import { button, h, redraw, svg } from "../dom.js";
import { t } from "../i18n.js";
import { Link } from "../link.js";
import { stoneAt } from "../model.js";
import { cellName, sideName } from "../words.js";

const [WIDTH, HEIGHT] = [320, 72];

export class ReviewPanel {
  /** @type {Judgement[] | undefined} */
  #moves;
  #note = t("Going through the game…");
  #table;
  #element;
  #changed;

  /**
   * @param {import("../table.js").Table} table
   * @param {HTMLElement} element
   * @param {() => void} changed
   */
  constructor(table, element, changed) {
    this.game = table.game;
    this.#table = table;
    this.#element = element;
    this.#changed = changed;
    this.draw();
    // On a connection of its own, so that neither chat nor a rematch waits for it.
    const link = new Link({ greeted: () => this.#fetch(link), message() {}, changed() {} });
    link.patient = true;
  }

  /** @param {Link} link */
  async #fetch(link) {
    const reply = await link.request({ type: "review", game: this.game });
    if (!reply) return;
    link.close();
    if (reply.type === "review") this.#moves = reply.moves;
    else if (reply.type === "error") this.#note = t("Sorry: %s.", reply.message);
    this.#changed();
  }

  /** @param {number} ply What should have been played in place of that move. */
  better(ply) {
    const judged = this.#moves?.[ply - 1];
    return judged?.verdict ? judged.best : undefined;
  }

  /** @param {number} ply */
  #go(ply) {
    this.#table.model.view(ply);
    this.#changed();
  }

  /**
   * @param {Judgement[]} moves
   * @param {number} ply
   */
  #graph(moves, ply) {
    const x = (/** @type {number} */ at) => 6 + ((WIDTH - 12) * at) / moves.length;
    const y = (/** @type {number} */ chance) => 5 + ((HEIGHT - 10) * (100 - chance)) / 100;
    const line = [moves[0], ...moves].map(({ chance }, at) => `${x(at)} ${y(chance)}`).join("L");
    const graph = svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("The first player's chances, move by move") },
      svg("path", { class: "area", d: `M${x(0)} ${y(50)}L${line}V${y(50)}Z` }),
      svg("path", { class: "axis", d: `M0 ${y(50)}H${WIDTH}M${x(ply)} 0V${HEIGHT}` }),
      svg("path", { class: "curve", d: `M${line}` }),
      ...moves.map(
        ({ chance, verdict }, at) => verdict && svg("circle", { class: verdict, cx: x(at + 1), cy: y(chance), r: 4 }),
      ),
    );
    graph.addEventListener("click", (event) => {
      const { left, width } = graph.getBoundingClientRect();
      this.#go(Math.round(((((event.clientX - left) / width) * WIDTH - 6) / (WIDTH - 12)) * moves.length));
    });
    return graph;
  }

  draw() {
    const { ply, state } = this.#table.model;
    const moves = this.#moves;
    redraw(this.#element, [!!moves, this.#note, ply], () => {
      if (!moves || !state) return [h("p", { class: "detail", role: "status" }, this.#note)];
      const { chance, verdict, best } = moves[ply - 1] ?? { ...moves[0], verdict: null };
      const who = sideName(state.rules, stoneAt(ply - 1));
      const faults = {
        mistake: t("%s made a mistake. Better was %s.", who, cellName(state.rules, best)),
        missed_win: t("%s missed a win, with %s.", who, cellName(state.rules, best)),
        losing: t("%s's move loses. Better was %s.", who, cellName(state.rules, best)),
      };
      const points = moves.flatMap((move, at) => (move.verdict ? [at + 1] : []));
      const next = points.find((point) => point > ply) ?? points[0];
      return [
        this.#graph(moves, ply),
        h(
          "p",
          { class: verdict ? "detail notice" : "detail", role: "status" },
          verdict && `${faults[verdict]} `,
          t("Chances for %s: %s", sideName(state.rules, "x"), `${chance}%`),
        ),
        next !== undefined && button(t("Next turning point"), () => this.#go(next), "plain"),
      ];
    });
  }
}
