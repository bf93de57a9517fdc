// What the pages of players and tournaments share.
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { Link } from "../link.js";

/** @returns {Record<string, Rules>} */
export const usualRules = () => {
  const gomoku = { rows: 15, cols: 15, k: 5, variant: "freestyle" };
  return {
    gomoku,
    tictactoe: { ...gomoku, rows: 3, cols: 3, k: 3 },
    swap2: { ...gomoku, variant: "exact", opening: "swap2" },
    renju: { ...gomoku, variant: "renju" },
  };
};

/**
 * A page's connection, on which it asks again and again while it is looked at.
 * @param {Host} host
 * @param {number} everyMs
 * @param {(link: Link) => Promise<unknown>} refresh
 */
export function watchful(host, everyMs, refresh) {
  let busy = false;
  const again = async () => {
    if (busy || link.paused) return;
    busy = true;
    await refresh(link).finally(() => {
      busy = false;
    });
  };
  /** @type {Link} */
  const link = new Link({
    greeted: again,
    message: (message) => host.follow(link, message),
    changed: () => host.follow(link),
  });
  const ticker = setInterval(() => document.hidden || again(), everyMs);
  return {
    link,
    close() {
      clearInterval(ticker);
      link.close();
    },
  };
}

/** @param {Message | undefined} reply */
export const refusal = (reply) =>
  reply?.type === "error"
    ? t("Sorry: %s.", reply.message)
    : reply
      ? ""
      : t("That needs the connection. Try again once it is back.");

/**
 * @param {string} title
 * @param {import("../dom.js").Child[]} parts
 */
export const section = (title, ...parts) => h("section", { class: "card games" }, h("h2", {}, title), ...parts);

/**
 * It scrolls sideways where it must.
 * @param {string} label
 * @param {string[]} headings
 * @param {import("../dom.js").Child[][]} rows
 */
export function tableOf(label, headings, rows) {
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h(
    "div",
    { class: "sheet", tabindex: 0, role: "group", "aria-label": label },
    h("table", {}, h("thead", {}, head), h("tbody", {}, ...body)),
  );
}
