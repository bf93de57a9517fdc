// The list of tournaments, and the form that opens one.

import { openDialog, refusal } from "../state/app.js";
import { hasEnded } from "../state/entry.js";
import { go, link } from "../state/router.js";
import { keepPart, myTournaments, preferences } from "../state/storage.js";
import { bind, button, row, section, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { listOf, listRow } from "../ui/lists.js";
import { rulesName } from "../ui/words.js";
import { clockNames, controlOf } from "./new_game.js";
import { usualRules } from "./parts.js";

const OWN_SHOWN = 10;
const START_MAX_DAYS = 14;

/** @returns {Record<string, string>} */
export const systemNames = () => ({ round_robin: t("round robin"), swiss: t("Swiss"), arena: t("arena") });
/** @param {Tournament} tournament */
export const termsOf = ({ system, rules, clock, rated }) =>
  `${systemNames()[system] ?? system} · ${rulesName(rules, clock, rated)}`;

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

/** @returns {Record<string, Rules>} */
function rulesOnOffer() {
  const { wishes } = preferences();
  const own = wishes && {
    rows: wishes.rows,
    cols: wishes.cols,
    k: wishes.k,
    variant: wishes.variant,
    opening: wishes.opening,
  };
  return { ...usualRules(), ...(own && { own }) };
}

/** @param {Fields} fields */
function form(fields) {
  /** @param {string} name @param {Props} props */
  const input = (name, props) => h("input", { ...props, ...bind(fields, name) });
  /** @param {string} name @param {number} min @param {number} max @param {string} placeholder */
  const number = (name, min, max, placeholder, disabled = false) =>
    input(name, { type: "number", min, max, placeholder, disabled });
  /** @param {string} name @param {Record<string, string>} choices */
  const choice = (name, choices) => select(choices, bind(fields, name));
  const games = Object.fromEntries(Object.entries(rulesOnOffer()).map(([key, rules]) => [key, rulesName(rules)]));
  const entries = { anyone: t("Anyone"), accounts: t("Accounts only"), rated: t("Accounts, rated") };
  return [
    row([t("Title"), input("title", { maxlength: 60 })]),
    row([t("Game"), choice("game", games)], [t("Clock"), choice("clock", clockNames())]),
    row([t("System"), choice("system", systemNames())]),
    row(
      [t("Rounds"), number("rounds", 1, 50, t("automatic"), fields.system !== "swiss")],
      [t("Minutes"), number("minutes", 1, 1440, "30", fields.system !== "arena")],
    ),
    h(
      "details",
      {},
      h("summary", {}, t("More")),
      row([t("Games a pairing"), number("games", 1, 100, "2")], [t("Break (seconds)"), number("pause", 0, 3600, "5")]),
      row(
        [t("Who can enter"), choice("entry", entries)],
        [t("Shown"), choice("listed", { "": t("Only by its link"), listed: t("In the list") })],
      ),
      row([t("Begins by itself at"), input("start", { type: "datetime-local" })]),
      row([t("Openings"), input("setups", { placeholder: "h8 i9; h8 h9", autocapitalize: "none" })]),
    ),
  ];
}

/** @param {Fields} fields */
function requestOf({
  game,
  system,
  title = "",
  clock,
  games,
  rounds,
  minutes,
  pause,
  start,
  entry,
  listed,
  setups = "",
}) {
  const rules = rulesOnOffer()[game];
  const given = (/** @type {string | false} */ typed, scale = 1) => (typed ? Number(typed) * scale : null);
  return {
    type: "organize",
    ...rules,
    system,
    title: title.trim() || null,
    clock: controlOf(clock),
    games: given(games),
    rounds: given(system === "swiss" && rounds),
    minutes: given(system === "arena" && minutes),
    break_ms: given(pause, 1000),
    start_ms: start ? new Date(start).getTime() - Date.now() : null,
    accounts_only: entry !== "anyone",
    rated: entry === "rated",
    listed: !!listed,
    setups: setups.trim() ? setupsOf(setups, rules) : null,
  };
}

/** @param {Fields} fields */
async function create(fields) {
  const request = requestOf(fields);
  if (Number(request.start_ms) < 0) return t("That time has passed.");
  if (Number(request.start_ms) > START_MAX_DAYS * 86400000) return t("It must begin within %s days.", START_MAX_DAYS);
  const reply = await link().request(request);
  if (reply?.type !== "tournament") return refusal(reply);
  keepPart(reply.tournament, { organiser: reply.token });
  await go(`t/${reply.tournament}`);
  return "";
}

function organise() {
  const fields = { system: "round_robin", game: "gomoku", clock: "5+3", entry: "anyone" };
  openDialog({ title: t("Organise a tournament"), action: t("Create"), fields, body: form, submit: create });
}

/** @param {Tournament} entry */
function tournamentRow(entry) {
  const stages = { open: t("Open"), running: t("Running"), over: t("Over"), cancelled: t("Called off") };
  const name = [h("bdi", {}, entry.title || t("Tournament"))];
  return listRow(
    entry.tournament,
    name,
    `${termsOf(entry)} · ${t("Entrants")}: ${entry.entrants}`,
    stages[entry.status],
    "t",
  );
}

/** @type {Page} */
export const tournamentsPage = {
  everyMs: 4000,
  async refresh(data) {
    const list = await link().request({ type: "tournaments" });
    if (list?.type !== "tournaments") return;
    data.listed = list.tournaments;
    const own = [];
    for (const tournament of myTournaments().slice(-OWN_SHOWN)) {
      const ended = data.own?.find((known) => known.tournament === tournament && hasEnded(known));
      const reply = ended ?? (await link().request({ type: "standings", tournament }));
      if (reply?.type === "tournament") own.push(reply);
      else if (reply?.type === "error" && reply.code === "not_found") keepPart(tournament);
    }
    data.own = own;
  },
  view: ({ listed, own }) =>
    h(
      "div",
      { class: "home" },
      h(
        "div",
        { class: "line" },
        h("h1", {}, t("Tournaments")),
        button(t("Organise a tournament"), organise, "primary"),
      ),
      h(
        "div",
        { class: "lists" },
        section(t("Open to all"), listed && listOf(listed.map(tournamentRow), t("No tournament is listed now."))),
        section(
          t("My tournaments"),
          own && listOf(own.map(tournamentRow), t("Those that you organise or enter will be here.")),
        ),
      ),
    ),
};
