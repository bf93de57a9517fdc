// The form for a game with any rules.

import { openDialog } from "../state/app.js";
import { startGame } from "../state/router.js";
import { login, prefer, preferences } from "../state/storage.js";
import { bind, row, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { cleanRoom, levelSelect, ratedField, roomFault, roomInput } from "../ui/game_fields.js";
import { t } from "../ui/i18n.js";
import { aim, longTime, openings, variantNames } from "../ui/words.js";

const CLOCKS = ["1+0", "2+1", "3+2", "5+0", "5+3", "10+5", "15+10", "30+0"];
const DAYS = [1, 3, 7, 14];
const DAY_MS = 86400000;
const USUAL = {
  opponent: "friend",
  rows: 15,
  cols: 15,
  k: 5,
  variant: "freestyle",
  opening: "free",
  clock: "",
  seat: "any",
};

export const clockNames = () => Object.fromEntries([["", t("none")], ...CLOCKS.map((clock) => [clock, clock])]);
const dayNames = () => Object.fromEntries(DAYS.map((days) => [`${days}d`, t("%s a move", longTime(days * DAY_MS))]));

/** @param {string} clock Such as 3+2 or 3d, or empty. */
const timeOf = (clock) =>
  clock.endsWith("d") ? { clock: null, turn_ms: Number.parseInt(clock, 10) * DAY_MS } : { clock: controlOf(clock) };

/** @param {Wishes} wishes */
function findFaultInDays({ clock, opponent }) {
  if (!clock.endsWith("d") || opponent === "friend") return "";
  if (opponent !== "human") return t("For a correspondence game, choose a friend or a person as the opponent.");
  return login()
    ? ""
    : t("Sign in to play a correspondence game with a stranger. A game with a friend needs no account.");
}

/** @param {string} clock Such as 3+2, or empty. */
export function controlOf(clock) {
  const [minutes, seconds] = clock.split("+").map(Number);
  return clock ? { base_ms: minutes * 60000, increment_ms: seconds * 1000 } : null;
}

/**
 * @param {Fields} fields
 * @returns {Wishes}
 */
function wishesOf({ opponent, rows, cols, k, variant, opening, clock, seat, room }) {
  return { opponent, rows: +rows, cols: +cols, k: +k, variant, opening, clock, seat, room: cleanRoom(room) };
}

/** @param {Wishes} wishes */
function findFault({ rows, cols, k, variant, opening, room }) {
  const { name, variant: only } = openings()[opening];
  const isOddSquare = rows === cols && rows % 2 === 1 && rows >= 11;
  if (k > Math.max(rows, cols)) return t("The line must fit on the board.");
  if (/renju|caro/.test(variant) && k !== 5) return t("Renju and caro are played with 5 in a row.");
  if (only && variant !== only) return t("The opening %s needs the variant renju.", name);
  if (opening.startsWith("swap") && k < 4) return t("The opening %s needs at least %s in a row.", name, 4);
  if (!/free|swap/.test(opening) && (k !== 5 || !isOddSquare))
    return t("The opening %s needs 5 in a row, on a square board whose size is odd and 11 or more.", name);
  return roomFault(room);
}

/** @param {Fields} fields */
function sizeRow(fields) {
  const number = (/** @type {string} */ name) =>
    h("input", { type: "number", min: 3, max: 25, required: true, ...bind(fields, name) });
  return row([t("Rows"), number("rows")], [t("Columns"), number("cols")], [t("In a row"), number("k")]);
}

/**
 * @param {Fields} fields
 * @param {string} [to]
 */
function form(fields, to) {
  const opponents = { friend: t("A friend"), computer: t("The computer"), human: t("A person"), any: t("Anyone") };
  const openingNames = Object.fromEntries(Object.entries(openings()).map(([key, { name }]) => [key, name]));
  return [
    !to &&
      row(
        [t("Opponent"), select(opponents, bind(fields, "opponent"))],
        [t("Computer"), levelSelect(!["computer", "any"].includes(fields.opponent))],
      ),
    sizeRow(fields),
    row(
      [t("Variant"), select(variantNames(), bind(fields, "variant"))],
      [
        t("Opening"),
        select(
          openingNames,
          bind(fields, "opening", (chosen) =>
            Object.assign(fields, { variant: openings()[chosen].variant ?? fields.variant }),
          ),
        ),
      ],
    ),
    row(
      [t("Clock"), select({ ...clockNames(), ...dayNames() }, bind(fields, "clock"))],
      [t("Seat"), select({ any: t("either"), x: t("first"), o: t("second") }, bind(fields, "seat"))],
    ),
    !to && row([t("Room"), roomInput(bind(fields, "room"))]),
    ratedField(),
    h("p", { class: "detail", role: "status" }, `${aim(wishesOf(fields))} ${openings()[fields.opening].about}`),
  ];
}

/**
 * @param {Rules} rules
 * @param {(rules: Rules) => void} take
 */
export function askForRules({ rows, cols, k, variant }, take) {
  openDialog({
    title: t("New board"),
    action: t("Open the board"),
    fields: { rows: String(rows), cols: String(cols), k: String(k), variant, opening: "free", room: "" },
    body: (fields) => [sizeRow(fields), row([t("Variant"), select(variantNames(), bind(fields, "variant"))])],
    submit(fields) {
      const wishes = wishesOf(fields);
      if (findFault(wishes)) return findFault(wishes);
      take({ rows: wishes.rows, cols: wishes.cols, k: wishes.k, variant: wishes.variant });
    },
  });
}

/**
 * @param {string} room
 * @param {string} [to] The account to challenge.
 */
export function askForGame(room, to) {
  const was = Object.entries({ ...USUAL, ...preferences().wishes, room });
  openDialog({
    title: to ? t("Challenge %s", to) : t("New game"),
    action: t("Play"),
    fields: Object.fromEntries(was.map(([name, value]) => [name, String(value)])),
    body: (fields) => form(fields, to),
    submit(fields) {
      const wishes = wishesOf(fields);
      const fault = findFault(wishes) || (!to && findFaultInDays(wishes));
      if (fault) return fault;
      prefer({ wishes });
      const terms = { level: preferences().level, room: wishes.room || null, ...timeOf(wishes.clock) };
      startGame({ type: "play", ...wishes, ...terms, ...(to && { to, opponent: "friend" }) });
    },
  });
}
