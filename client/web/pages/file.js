// A file of games: the list of them, and the replay of one. The tab keeps the last file through a reload.

import { app, changed, refusal } from "../state/app.js";
import { partsOf } from "../state/file_parts.js";
import { Game } from "../state/game.js";
import { go } from "../state/router.js";
import { Session } from "../state/session.js";
import { address, keepInTab, keptInTab } from "../state/storage.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gameView } from "../ui/game.js";
import { lang, t } from "../ui/i18n.js";
import { versus } from "../ui/lists.js";
import { resultText, rulesName } from "../ui/words.js";

const FILE_MIB_MAX = 8;
const GAMES_MAX = 20000;
const ROWS_A_PAGE = 100;
/** @type {OpenedFile | undefined} */
let opened = keptInTab("file");

/**
 * @param {File} file
 * @returns {Promise<FileGame[] | string>} Or why it cannot be read.
 */
async function read(file) {
  if (file.size > FILE_MIB_MAX * 2 ** 20) return t("it is larger than the limit of %s MiB", FILE_MIB_MAX);
  const games = [];
  for (const body of partsOf(new Uint8Array(await file.arrayBuffer()))) {
    const reply = await fetch(address(`read?${lang}`), { method: "POST", body });
    if (!reply.ok) return (await reply.text()).trim();
    games.push(...(await reply.json()));
    if (games.length > GAMES_MAX) return t("it has more than %s games", GAMES_MAX);
  }
  return games;
}

/** @param {File} file */
export async function openFile(file) {
  const games = await read(file).catch(() => undefined);
  app.error = !games ? refusal(undefined) : typeof games === "string" ? t("Cannot open %s: %s.", file.name, games) : "";
  changed();
  if (!Array.isArray(games)) return;
  opened = { name: file.name, games };
  keepInTab("file", opened);
  go(games.length > 1 ? "./?file" : "./?file=1");
}

/**
 * @param {FileGame} game
 * @param {number} index
 */
function gameRow({ record, warning }, index) {
  const about = [rulesName(record.rules), warning].filter(Boolean).join(" · ");
  const what = h(
    "span",
    {},
    h("span", { class: "players" }, `${index + 1}. `, versus(Object.values(record.players))),
    h("small", {}, about),
  );
  const result = h("span", { class: "action" }, resultText(record, undefined)[0]);
  return h("li", {}, h("a", { href: `?file=${index + 1}` }, what, result));
}

/**
 * @param {OpenedFile} file
 * @param {PageData} data
 */
function listView({ name, games }, data) {
  const pages = data.pages ?? 1;
  const more =
    games.length > pages * ROWS_A_PAGE &&
    button(t("Show more"), () => Object.assign(data, { pages: pages + 1 }), "plain");
  const list = h(
    "section",
    { class: "card games" },
    h("ul", {}, games.slice(0, pages * ROWS_A_PAGE).map(gameRow)),
    more,
  );
  return h(
    "div",
    { class: "home profile" },
    h("h1", {}, name),
    h("p", { class: "detail" }, t("Games: %s", games.length)),
    list,
  );
}

/** @type {Page} */
export const filePage = {
  open() {
    const chosen = opened?.games[Number(app.route.query.get("file")) - 1];
    app.data.file = opened;
    app.data.replay =
      chosen && Object.assign(new Session({ game: Game.ofRecord(chosen.record) }), { error: chosen.warning ?? "" });
  },
  view(data) {
    const { file, replay } = data;
    const home = h("a", { class: "button primary", href: "./" }, t("New game"));
    if (!file) return h("div", { class: "card entrance" }, h("h1", {}, t("Open the file again")), home);
    if (!replay?.game) return listView(file, data);
    return h(
      "div",
      {},
      gameView(replay, replay.game),
      file.games.length > 1 && h("a", { class: "button", href: "./?file" }, t("All games of the file")),
    );
  },
};
