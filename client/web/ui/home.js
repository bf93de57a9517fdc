// The home page: a game in one click, and the games of others.

import { boardPicture } from "../board/picture.js";
import { app, changed } from "../state/app.js";
import { link, load, refreshPage, startGame } from "../state/router.js";
import { address, login, myGames, myTournaments, partIn, preferences } from "../state/storage.js";
import { bind, button, errorLine, nameField, requestButton, section } from "./controls.js";
import { ownGamesView } from "./correspondence.js";
import { h } from "./dom.js";
import { cleanRoom, levelSelect, ratedField, roomFault, roomInput } from "./game_fields.js";
import { t } from "./i18n.js";
import { fetchPages, listOf, listRow, seatRow, showMore, summaryRow } from "./lists.js";

const OWN_SHOWN = 5;

const room = () => cleanRoom(app.fields.room ?? "");

/**
 * @param {string} name
 * @param {string} blurb
 * @param {Rules} rules
 * @param {string[]} board
 */
function quickCard(name, blurb, rules, board) {
  /** @param {string} label @param {string} opponent @param {string} [look] */
  const choice = (label, opponent, look) =>
    button(
      label,
      () => startGame({ type: "play", ...rules, opponent, level: preferences().level, room: room() || null }),
      look,
      {
        "aria-label": `${name}: ${label}`,
        disabled: !!roomFault(room()),
      },
    );
  return h(
    "section",
    { class: "card quick" },
    boardPicture({ ...rules, rows: board.length, cols: board.length }, { board }),
    h("div", {}, h("h2", {}, name), h("p", { class: "detail" }, blurb)),
    h(
      "div",
      { class: "buttons" },
      choice(t("Anyone"), "any", "primary"),
      choice(t("Computer"), "computer"),
      choice(t("A friend"), "friend"),
    ),
  );
}

/**
 * @param {string} name
 * @param {string} blurb
 * @param {[href: string, label: string][]} links
 */
function studyCard(name, blurb, ...links) {
  const buttons = links.map(([href, label]) => h("a", { class: "button", href }, label));
  return h(
    "section",
    { class: "card learn" },
    h("div", {}, h("h2", {}, name), h("p", { class: "detail" }, blurb)),
    h("div", { class: "buttons" }, buttons),
  );
}

/** It names no kinds of file, since iOS greys out those that it does not know. */
function filePicker() {
  const change = async (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    input.value = "";
    if (file) await (await load(() => import("../pages/file.js")))?.openFile(file);
  };
  const pick = () => /** @type {HTMLElement | null} */ (document.querySelector("[type=file]"))?.click();
  return h(
    "div",
    {},
    button(t("Open a file of games"), pick, "plain"),
    button(t("Paste a game"), async () => (await load(() => import("../pages/file.js")))?.askForPaste(), "plain"),
    h("input", { type: "file", hidden: true, change }),
    errorLine(app.error),
  );
}

/** @param {PageData} data */
function ownGames(data) {
  const isAbove = (/** @type {string} */ id) => app.correspondence.some(({ game }) => game === id);
  const mine = myGames().filter(([id, seat]) => !isAbove(id) && (seat.rules ?? seat.play?.opponent === "friend"));
  const show = (/** @type {string} */ progress) => {
    data.progress = progress;
    changed();
  };
  const download = async () => (await load(() => import("../pages/downloads.js")))?.downloadOwnGames(link(), show);
  const entered = myTournaments().filter((id) => partIn(id).token);
  const rows = [
    ...entered.map((id) => listRow(id, [t("Tournament")], id, t("Standings"), "t")),
    ...app.accountGames
      .filter((game) => !isAbove(game) && !mine.some(([id]) => id === game))
      .map((game) => listRow(game, [t("From another device")], game, t("Continue"))),
    ...(data.allOwn ? mine : mine.slice(0, OWN_SHOWN)).map(seatRow),
  ];
  return section(
    t("My games"),
    listOf(rows, t("The games that you play in this browser will be here.")),
    !data.allOwn &&
      mine.length > OWN_SHOWN &&
      button(t("Show all"), () => Object.assign(data, { allOwn: true }), "plain"),
    (rows.length > 0 || !!login()) && requestButton(t("Download all my games"), download, "plain"),
    h("p", { class: "detail", role: "status" }, data.progress),
    filePicker(),
  );
}

function enterRoom() {
  history.replaceState(null, "", address(room() ? `?room=${encodeURIComponent(room())}` : "./"));
  app.data = {};
  refreshPage();
}

/** @param {PageData} data */
function view(data) {
  const { waiting, playing } = data;
  const fault = roomFault(room());
  return h(
    "div",
    { class: "home" },
    ownGamesView(),
    h(
      "div",
      { class: "intro" },
      h("h1", {}, t("Get them in a row")),
      h("p", { class: "lead" }, app.motd ?? t("Pick a game and play. No account needed.")),
    ),
    h(
      "div",
      { class: "pair" },
      quickCard(t("Tic-tac-toe"), t("Three in a row, in a minute."), { rows: 3, cols: 3, k: 3, variant: "freestyle" }, [
        "x.o",
        ".x.",
        "o.x",
      ]),
      quickCard(t("Gomoku"), t("Five in a row, on 15×15."), { rows: 15, cols: 15, k: 5, variant: "freestyle" }, [
        ".....",
        ".ox..",
        ".xox.",
        "..xo.",
        ".....",
      ]),
    ),
    h(
      "div",
      { class: "row options" },
      ratedField() || nameField(),
      h("label", {}, t("Computer"), levelSelect()),
      h(
        "label",
        {},
        t("Room"),
        roomInput({ "aria-invalid": !!fault && "true", ...bind(app.fields, "room", enterRoom) }),
      ),
      button(t("Other rules and clocks…"), async () =>
        (await load(() => import("../pages/new_game.js")))?.askForGame(room()),
      ),
    ),
    errorLine(fault),
    h(
      "div",
      { class: "pair" },
      studyCard(
        t("Puzzles"),
        t("Find the forced win, from two moves to eleven."),
        ["./?puzzle", t("Solve puzzles")],
        ["./?puzzle=daily", t("Puzzle of the day")],
      ),
      studyCard(t("Analysis board"), t("Try any position, and see the best moves."), ["./?analyse", t("Analyse")]),
    ),
    h(
      "div",
      { class: "lists" },
      section(
        t("Open games"),
        listOf(
          waiting?.map(summaryRow) ?? [],
          waiting ? t("No one is waiting. Start a game, and others will see it here.") : "…",
        ),
      ),
      section(
        t("Being played"),
        listOf(playing?.map(summaryRow) ?? [], playing ? t("No game is running. Yours could be the first.") : "…"),
        showMore(data),
      ),
      ownGames(data),
    ),
  );
}

/** @type {Page} */
export const homePage = {
  view,
  everyMs: 2000,
  open: () => Object.assign(app.fields, { room: app.route.query.get("room") ?? "" }),
  async refresh(data) {
    if (roomFault(room())) return;
    const request = { type: "list", room: room() || null };
    const [waiting, all] = await Promise.all([
      link().request({ ...request, status: "waiting" }),
      fetchPages(request, data),
    ]);
    if (waiting?.type === "games") data.waiting = waiting.games;
    data.playing = all?.filter(({ status }) => status === "playing") ?? data.playing;
  },
};
