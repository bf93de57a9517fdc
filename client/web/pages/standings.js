// A tournament's standings, and its cross table.

import { hasEnded } from "../state/entry.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { nameOf } from "../ui/names.js";
import { tableOf } from "./parts.js";

/** A larger field has its standings in two columns. That, and any on a phone, has its cross table apart. */
const SMALL_FIELD = 12;

/** @param {number | null | undefined} points */
const pointsText = (points) => String(points ?? "").replace(/^0\.5$|\.5$/, "½");
/** @param {Tournament} tournament */
const isCrossed = ({ status, standings }) => status !== "open" && !!standings[0]?.against;
/** @param {Tournament} tournament */
const isApart = ({ standings }) => standings.length > SMALL_FIELD || innerWidth < 620;
/** @param {Standing[]} standings */
const crossHeadings = (standings) => standings.map((_, place) => String(place + 1));
/** @param {Standing} row @param {number} place */
const crossCells = (row, place) =>
  row.against?.map((points, column) => (column === place ? "·" : pointsText(points))) ?? [];
/** @param {Standing} row What it has scored against no one. */
const byePoints = ({ points, against }) =>
  against?.reduce((/** @type {number} */ left, scored) => left - (scored ?? 0), points) ?? 0;

/**
 * @param {Standing} row
 * @param {boolean} live
 */
function entrant(row, live) {
  const note = row.withdrawn ? t("withdrawn") : live && !row.connected && t("away");
  return h("span", { class: "entrant", title: row.name }, nameOf(row), note && h("small", {}, ` ${note}`));
}

/** @param {Tournament} tournament */
function legend({ standings, system }) {
  const byes = standings.filter((row) => byePoints(row) > 0).map((row) => `${row.name} ${pointsText(byePoints(row))}`);
  return h(
    "p",
    { class: "detail legend" },
    t("Someone who is away, withdrawn or removed loses their games by forfeit."),
    system === "swiss" && ` ${t("In an odd field, one entrant sits out each round. That bye counts as won.")}`,
    byes.length > 0 && ` ${t("Points from byes: %s.", byes.join(", "))}`,
  );
}

/**
 * @param {Tournament} tournament
 * @param {(name: string) => Tag} [removeButton] For the organiser.
 */
export function standingsView(tournament, removeButton) {
  const { standings, status } = tournament;
  if (standings.length === 0) return h("p", { class: "detail" }, t("No one has entered yet."));
  const crossed = isCrossed(tournament) && !isApart(tournament);
  const large = standings.length > SMALL_FIELD;
  const headings = [
    "#",
    t("Name"),
    t("Points"),
    t("Tiebreak"),
    ...(removeButton ? [t("Organiser")] : []),
    ...(crossed ? crossHeadings(standings) : []),
  ];
  const rows = standings.map((row, place) => [
    [place - 1, place + 1].some((next) => standings[next]?.rank === row.rank) ? `=${row.rank}` : String(row.rank),
    entrant(row, !hasEnded({ status })),
    h("b", {}, pointsText(row.points)),
    String(row.tiebreak),
    ...(removeButton ? [removeButton(row.name)] : []),
    ...(crossed ? crossCells(row, place) : []),
  ]);
  const half = large ? Math.ceil(rows.length / 2) : rows.length;
  const tables = [rows.slice(0, half), rows.slice(half)].map(
    (part) => part.length > 0 && tableOf(t("Standings"), headings, part),
  );
  return [
    h("div", { class: large ? "standings large" : "standings" }, tables),
    status !== "open" && legend(tournament),
  ];
}

/** @param {Tournament} tournament */
export function crossTable(tournament) {
  const { standings } = tournament;
  if (!isCrossed(tournament) || !isApart(tournament)) return false;
  const rows = standings.map((row, place) => [String(place + 1), entrant(row, false), ...crossCells(row, place)]);
  return h(
    "details",
    { class: "card cross" },
    h("summary", {}, t("Cross table")),
    tableOf(t("Cross table"), ["#", t("Name"), ...crossHeadings(standings)], rows),
  );
}
