// What the pages of players and tournaments share.

import { h } from "../ui/dom.js";

/** @returns {Record<string, Rules>} */
export function usualRules() {
  const gomoku = { rows: 15, cols: 15, k: 5, variant: "freestyle" };
  return {
    gomoku,
    tictactoe: { ...gomoku, rows: 3, cols: 3, k: 3 },
    swap2: { ...gomoku, variant: "exact", opening: "swap2" },
    renju: { ...gomoku, variant: "renju" },
    taraguchi10: { ...gomoku, variant: "renju", opening: "taraguchi10" },
    soosyrv8: { ...gomoku, variant: "renju", opening: "soosyrv8" },
    caro: { ...gomoku, variant: "caro" },
  };
}

/**
 * It scrolls sideways where it must.
 * @param {string} label
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function tableOf(label, headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h(
    "div",
    { class: "sheet", tabindex: 0, role: "group", "aria-label": label },
    h("table", {}, h("thead", {}, head), h("tbody", {}, body)),
  );
}
