// The form for a game with any rules, and the field for one's name.

import { button, h, onSubmit } from "./dom.js";
import { t } from "./i18n.js";
import { login, prefer, preferences } from "./storage.js";
import { aim, levelNames, variantNames } from "./words.js";

export const CLOCKS = ["1+0", "2+1", "3+2", "5+0", "5+3", "10+5", "15+10", "30+0"];
/** @type {Wishes} */
const USUAL = {
  opponent: "friend",
  level: "easy",
  rows: 15,
  cols: 15,
  k: 5,
  variant: "freestyle",
  opening: "free",
  clock: "",
  seat: "any",
  room: "",
};

/** @param {string} typed */
export const cleanRoom = (typed) => typed.normalize("NFKC").trim().replace(/^@/, "").toLowerCase();
/** @param {string} room */
export const isRoom = (room) => /^[\w-]{0,32}$/.test(room);

/** @param {() => void} [changed] */
export function nameField(changed) {
  const input = h("input", {
    maxlength: 32,
    autocomplete: "nickname",
    placeholder: "guest",
    value: preferences().name,
  });
  input.addEventListener("input", () =>
    prefer({ name: input.value.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, "").trim() }),
  );
  if (changed) input.addEventListener("change", changed);
  if (login()) Object.assign(input, { value: login()?.name, disabled: true });
  return h("label", {}, t("Your name"), input);
}

/**
 * @param {Record<string, string>} choices
 * @param {string} value
 */
export function select(choices, value) {
  return h(
    "select",
    {},
    ...Object.entries(choices).map(([key, label]) => h("option", { value: key, selected: key === value }, label)),
  );
}

/** @param {Wishes} wishes */
function findFault({ rows, cols, k, variant, opening, room }) {
  if (k > Math.max(rows, cols)) return t("The line must fit on the board.");
  if (variant === "renju" && k !== 5) return t("Renju is played with 5 in a row.");
  if (opening === "swap2" && k < 4) return t("Swap2 needs at least 4 in a row.");
  return isRoom(room) ? "" : t("A room's name has only a-z, digits, - and _.");
}

/** @param {string} clock Such as 3+2, or empty. */
export function controlOf(clock) {
  const [minutes, seconds] = clock.split("+").map(Number);
  return clock ? { base_ms: minutes * 60000, increment_ms: seconds * 1000 } : null;
}

/** @param {[string, HTMLElement][]} pairs */
export const row = (...pairs) =>
  h("div", { class: "row" }, ...pairs.map(([label, field]) => h("label", {}, label, field)));

/** The choice between casual and rated games, which only accounts have. */
export function ratedField() {
  const field = select({ "": t("casual"), rated: t("rated") }, preferences().rated ? "rated" : "");
  field.addEventListener("change", () => prefer({ rated: !!field.value }));
  return !!login() && h("label", {}, t("Games with people"), field);
}

/**
 * @param {string} title
 * @param {string} action
 * @param {import("./dom.js").Child[]} parts
 * @param {(dialog: HTMLDialogElement) => void} submit
 */
export function openDialog(title, action, parts, submit) {
  const buttons = h(
    "div",
    { class: "buttons" },
    h("button", { class: "primary" }, action),
    button(t("Cancel"), () => dialog.close()),
  );
  const form = h("form", {}, h("h2", { id: "form-title" }, title), ...parts, buttons);
  const dialog = h("dialog", { "aria-labelledby": "form-title" }, form);
  dialog.addEventListener("close", () => dialog.remove());
  onSubmit(form, () => submit(dialog));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {Wishes} wishes
 * @returns {Ask}
 */
function request({ clock, room, ...rest }) {
  return {
    type: "play",
    ...rest,
    room: room || null,
    clock: controlOf(clock),
  };
}

/**
 * @param {string} room
 * @param {(play: Ask) => void} start
 * @param {string} [to] The account to challenge.
 */
export function openForm(room, start, to) {
  const was = { ...USUAL, ...preferences().wishes };
  const number = (/** @type {number} */ value) =>
    h("input", { type: "number", min: 3, max: 25, required: true, value });
  const fields = {
    opponent: select(
      { friend: t("A friend"), computer: t("The computer"), human: t("A person"), any: t("Anyone") },
      was.opponent,
    ),
    level: select(levelNames(), was.level),
    rows: number(was.rows),
    cols: number(was.cols),
    k: number(was.k),
    variant: select(variantNames(), was.variant),
    opening: select({ free: t("free"), swap2: "swap2" }, was.opening),
    clock: select(Object.fromEntries([["", t("none")], ...CLOCKS.map((clock) => [clock, clock])]), was.clock),
    seat: select({ any: t("either"), x: t("first"), o: t("second") }, was.seat),
    room: h("input", { maxlength: 33, autocapitalize: "none", placeholder: t("the public lobby"), value: room }),
  };
  const read = () => {
    const values = Object.entries(fields).map(([key, field]) => [
      key,
      field.type === "number" ? Number(field.value) : field.value,
    ]);
    return /** @type {Wishes} */ ({ ...Object.fromEntries(values), room: cleanRoom(fields.room.value) });
  };
  const note = h("p", { class: "detail", role: "status" });
  const check = () => {
    const fault = findFault(read());
    note.textContent = fault || aim(read());
    note.classList.toggle("notice", !!fault);
    fields.level.disabled = !["computer", "any"].includes(fields.opponent.value);
    return !fault;
  };
  const parts = [
    !to && row([t("Opponent"), fields.opponent], [t("Computer"), fields.level]),
    row([t("Rows"), fields.rows], [t("Columns"), fields.cols], [t("In a row"), fields.k]),
    row([t("Variant"), fields.variant], [t("Opening"), fields.opening]),
    row([t("Clock"), fields.clock], [t("Seat"), fields.seat]),
    !to && row([t("Room"), fields.room]),
    ratedField(),
    note,
  ];
  check();
  openDialog(to ? t("Challenge %s", to) : t("New game"), t("Play"), parts, (dialog) => {
    if (!check()) return;
    prefer({ wishes: read() });
    dialog.close();
    start({ ...request(read()), ...(to && { to, opponent: "friend" }) });
  }).addEventListener("input", check);
}
