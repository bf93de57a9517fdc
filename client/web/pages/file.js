// A file of games: the list of them, a part at a time, and the replay of one. The tab keeps that part through a reload.

import { app, changed, once, openDialog, refusal } from "../state/app.js";
import { FileParts, UPLOAD_BYTES } from "../state/file_parts.js";
import { Game } from "../state/game.js";
import { go } from "../state/router.js";
import { Session } from "../state/session.js";
import { address, keepInTab, keptInTab } from "../state/storage.js";
import { bind, button, errorLine } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gameView } from "../ui/game.js";
import { lang, t } from "../ui/i18n.js";
import { versus } from "../ui/lists.js";
import { resultText, rulesName } from "../ui/words.js";

const FILE_MIB_MAX = 1024;

/** @type {OpenedFile | undefined} */
let opened = keptInTab("file");
/** @type {FileParts | undefined} A reload loses it. */
let source;

/**
 * @param {string} name
 * @param {FileParts} file
 * @param {number} part
 * @returns {Promise<string>} Why it cannot be read, or nothing.
 */
async function openPart(name, file, part) {
  const reply = await fetch(address(`read?${lang}&${await file.encoding(part)}`), {
    method: "POST",
    body: await file.body(part),
  });
  if (!reply.ok) return t("Cannot open %s: %s.", name, (await reply.text()).trim());
  /** @type {FileGame[]} */
  const games = await reply.json();
  const parts = file.parts.length;
  if (file.isCutShort(part))
    games[0].warning = t(
      "The page reads only the first %s KiB of one game. The terminal client reads all of it.",
      UPLOAD_BYTES / 1024,
    );
  source = file;
  opened = { name, total: parts > 1 ? file.total : games.length, parts, part, first: file.parts[part].first, games };
  keepInTab("file", opened);
  return "";
}

/**
 * @param {string} name
 * @param {Blob} blob
 * @returns {Promise<string>} Why it cannot be read, or nothing.
 */
async function open(name, blob) {
  if (blob.size > FILE_MIB_MAX * 2 ** 20)
    return t("Cannot open %s: %s.", name, t("it is larger than the limit of %s MiB", FILE_MIB_MAX));
  const file = new FileParts(blob);
  const fault = await file
    .scan()
    .then(() => openPart(name, file, 0))
    .catch(() => refusal(undefined));
  if (!fault) go(opened?.total === 1 ? "./?file=1" : "./?file");
  return fault;
}

/** @param {File} file */
export async function openFile(file) {
  app.error = await open(file.name, file);
  changed();
}

export function askForPaste() {
  const props = { rows: 6, required: true, placeholder: "h8 i9 j7", autocapitalize: "none", spellcheck: "false" };
  openDialog({
    title: t("Paste a game"),
    action: t("Open the game"),
    fields: {},
    body: (fields) =>
      h("label", {}, t("Its moves, or the text of a file"), h("textarea", { ...props, ...bind(fields, "text") })),
    submit: ({ text }) => open(t("the pasted text"), new Blob(["\ufeff", text])),
  });
}

/**
 * @param {OpenedFile} file
 * @param {number} part
 */
function turnTo({ name }, part) {
  once("file", async () => {
    app.error = source ? await openPart(name, source, part).catch(() => refusal(undefined)) : t("Open the file again");
    app.data.file = opened;
  });
}

/**
 * @param {FileGame} game
 * @param {number} number
 */
function gameRow({ record, warning }, number) {
  const about = [rulesName(record.rules), warning].filter(Boolean).join(" · ");
  const what = h(
    "span",
    {},
    h("span", { class: "players" }, `${number}. `, versus(Object.values(record.players))),
    h("small", {}, about),
  );
  const result = h("span", { class: "action" }, resultText(record, undefined)[0]);
  return h("li", {}, h("a", { href: `?file=${number}` }, what, result));
}

/** @param {OpenedFile} file */
function pager(file) {
  const { part, parts, total } = file;
  const submit = () => turnTo(file, source?.parts.findLastIndex(({ first }) => first < Number(app.fields.number)) ?? 0);
  const number = h("input", { type: "number", min: 1, max: total, required: true, ...bind(app.fields, "number") });
  return h(
    "form",
    { class: "row options", submit },
    button(t("Earlier games"), () => turnTo(file, part - 1), "", { disabled: part === 0 }),
    button(t("Later games"), () => turnTo(file, part + 1), "", { disabled: part === parts - 1 }),
    h("label", {}, t("Go to game number"), number),
  );
}

/** @param {OpenedFile} file */
function listView(file) {
  const rows = file.games.map((game, index) => gameRow(game, file.first + index + 1));
  return h(
    "div",
    { class: "home profile" },
    h("h1", {}, file.name),
    h("p", { class: "detail" }, t("Games: %s", file.total)),
    file.parts > 1 && pager(file),
    errorLine(app.error),
    h("section", { class: "card games" }, h("ul", {}, rows)),
  );
}

/** @type {Page} */
export const filePage = {
  open() {
    const chosen = opened?.games[Number(app.route.query.get("file")) - 1 - opened.first];
    app.data.file = opened;
    app.data.replay =
      chosen &&
      Object.assign(new Session({ game: Game.ofRecord(chosen.record, chosen.tree) }), { error: chosen.warning ?? "" });
    if (chosen?.tree) app.data.replay?.game?.view(0);
  },
  view({ file, replay }) {
    const home = h("a", { class: "button primary", href: "./" }, t("New game"));
    if (!file) return h("div", { class: "card entrance" }, h("h1", {}, t("Open the file again")), home);
    if (!replay?.game) return listView(file);
    return h(
      "div",
      {},
      gameView(replay, replay.game),
      file.total > 1 && h("a", { class: "button", href: "./?file" }, t("All games of the file")),
    );
  },
};
