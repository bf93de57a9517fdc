// The list of tournaments, and the form that opens one.
import { button, h, redraw, setText } from "../dom.js";
import { CLOCKS, controlOf, openDialog, row, select } from "../form.js";
import { t } from "../i18n.js";
import { refusal, section, usualRules, watchful } from "./parts.js";
import { listOf } from "../lists.js";
import { keepPart, myTournaments, preferences } from "../storage.js";
import { rulesName } from "../words.js";

const REFRESH_MS = 4000;
const OWN_SHOWN = 10;

/** @returns {Record<string, string>} */
export const systemNames = () => ({ round_robin: t("round robin"), swiss: t("Swiss"), arena: t("arena") });
/** @param {Tournament} tournament */
export const termsOf = ({ system, rules, clock, rated }) =>
  `${systemNames()[system]} · ${rulesName(rules, clock, rated)}`;

/**
 * @param {string} typed Such as "h8 i9; h8 h9".
 * @param {Rules} rules
 */
function setupsOf(typed, { rows }) {
  const lists = typed
    .normalize("NFKC")
    .toLowerCase()
    .split(";")
    .filter((list) => list.trim());
  return lists.map((list) =>
    (list.match(/[a-z]\s*\d+|[^\s,]+/g) ?? []).map((cell) => [
      rows + 1 - Number(cell.slice(1)) || 0,
      cell.charCodeAt(0) - 96,
    ]),
  );
}

function newFields() {
  const { wishes } = preferences();
  const own = wishes && {
    own: { rows: wishes.rows, cols: wishes.cols, k: wishes.k, variant: wishes.variant, opening: wishes.opening },
  };
  /** @type {Record<string, Rules>} */
  const rules = { ...usualRules(), ...own };
  /** @param {number} min @param {number} max @param {string} placeholder */
  const number = (min, max, placeholder) => h("input", { type: "number", min, max, placeholder });
  return {
    rules,
    fields: {
      title: h("input", { maxlength: 60 }),
      system: select(systemNames(), "round_robin"),
      game: select(Object.fromEntries(Object.entries(rules).map(([key, value]) => [key, rulesName(value)])), "gomoku"),
      clock: select(Object.fromEntries([["", t("none")], ...CLOCKS.map((clock) => [clock, clock])]), "5+3"),
      games: number(1, 100, "2"),
      rounds: number(1, 50, t("automatic")),
      minutes: number(1, 1440, "30"),
      pause: number(0, 3600, "5"),
      start: h("input", { type: "datetime-local" }),
      entry: select({ anyone: t("Anyone"), accounts: t("Accounts only"), rated: t("Accounts, rated") }, "anyone"),
      listed: select({ "": t("Only by its link"), listed: t("In the list") }, ""),
      setups: h("input", { placeholder: "h8 i9; h8 h9", autocapitalize: "none" }),
    },
  };
}

/**
 * @param {ReturnType<typeof newFields>} form
 * @returns {Ask}
 */
function requestOf({ rules, fields }) {
  const given = (/** @type {HTMLInputElement} */ field, scale = 1) =>
    field.value && !field.disabled ? Number(field.value) * scale : null;
  const setups = setupsOf(fields.setups.value, rules[fields.game.value]);
  return {
    type: "organize",
    ...rules[fields.game.value],
    system: fields.system.value,
    title: fields.title.value.trim() || null,
    clock: controlOf(fields.clock.value),
    games: given(fields.games),
    rounds: given(fields.rounds),
    minutes: given(fields.minutes),
    break_ms: given(fields.pause, 1000),
    start_ms: fields.start.value ? new Date(fields.start.value).getTime() - Date.now() : null,
    accounts_only: fields.entry.value !== "anyone",
    rated: fields.entry.value === "rated",
    listed: !!fields.listed.value,
    setups: setups.length > 0 ? setups : null,
  };
}

/**
 * @param {Host} host
 * @param {import("../link.js").Link} link
 */
function organise(host, link) {
  const form = newFields();
  const { fields } = form;
  const note = h("p", { class: "detail notice", role: "alert" });
  const fit = () => {
    fields.rounds.disabled = fields.system.value !== "swiss";
    fields.minutes.disabled = fields.system.value !== "arena";
  };
  const more = h(
    "details",
    {},
    h("summary", {}, t("More")),
    row([t("Games a pairing"), fields.games], [t("Break (seconds)"), fields.pause]),
    row([t("Who can enter"), fields.entry], [t("Shown"), fields.listed]),
    row([t("Begins by itself at"), fields.start]),
    row([t("Openings"), fields.setups]),
  );
  const parts = [
    row([t("Title"), fields.title]),
    row([t("Game"), fields.game], [t("Clock"), fields.clock]),
    row([t("System"), fields.system]),
    row([t("Rounds"), fields.rounds], [t("Minutes"), fields.minutes]),
    more,
    note,
  ];
  fit();
  openDialog(t("Organise a tournament"), t("Create"), parts, async (dialog) => {
    const request = requestOf(form);
    const isPast = Number(request.start_ms) < 0;
    const reply = isPast ? undefined : await link.request(request);
    setText(note, isPast ? t("That time has passed.") : refusal(reply));
    if (reply?.type !== "tournament") return;
    keepPart(reply.tournament, { organiser: reply.token });
    dialog.close();
    host.go(`t/${reply.tournament}`);
  }).addEventListener("input", fit);
}

/** @param {Tournament} entry */
function tournamentRow(entry) {
  const stages = { open: t("Open"), running: t("Running"), over: t("Over"), cancelled: t("Called off") };
  const what = h(
    "span",
    {},
    h("bdi", {}, entry.title || t("Tournament")),
    h("small", {}, `${termsOf(entry)} · ${t("Entrants")}: ${entry.entrants}`),
  );
  return h(
    "li",
    {},
    h("a", { href: `t/${entry.tournament}` }, what, h("span", { class: "action" }, stages[entry.status])),
  );
}

/**
 * @param {Host} host
 * @returns {View}
 */
export function tournamentsView(host) {
  const [listed, own] = [h("div"), h("div")];
  /** @type {Tournament[] | undefined} */
  let mine;
  const { link, close } = watchful(host, REFRESH_MS, async () => {
    const list = await link.request({ type: "tournaments" });
    if (list?.type !== "tournaments") return;
    const rows = list.tournaments.map(tournamentRow);
    redraw(
      listed,
      rows.map((item) => item.textContent),
      () => listOf(rows, t("No tournament is listed now.")),
    );
    if (mine) return;
    mine = [];
    for (const tournament of myTournaments().slice(-OWN_SHOWN)) {
      const reply = await link.request({ type: "standings", tournament });
      if (reply?.type === "tournament") mine.push(reply);
      else if (reply?.type === "error" && reply.code === "not_found") keepPart(tournament);
    }
    redraw(own, mine, () =>
      listOf(mine?.map(tournamentRow) ?? [], t("Those that you organise or enter will be here.")),
    );
  });
  const head = h(
    "div",
    { class: "line" },
    h("h1", {}, t("Tournaments")),
    button(t("Organise a tournament"), () => organise(host, link), "primary"),
  );
  return {
    element: h(
      "div",
      { class: "home" },
      head,
      h("div", { class: "lists" }, section(t("Open to all"), listed), section(t("My tournaments"), own)),
    ),
    close,
  };
}
