// The home page: a game in one click, and the games of others.

import { Board } from "./board.js";
import { address, button, h, onSubmit, redraw, setText } from "./dom.js";
import { cleanRoom, isRoom, nameField, openForm, ratedField, select } from "./form.js";
import { lang, t } from "./i18n.js";
import { Link } from "./link.js";
import { listOf, row, seatRow, summaryRow } from "./lists.js";
import { self } from "./self.js";
import { myGames, myTournaments, partIn, prefer, preferences } from "./storage.js";
import { levelNames } from "./words.js";

const LIST_EVERY_MS = 2000;
const FILE_BYTES_MAX = 64 * 1024;
const OWN_SHOWN = 5;

/**
 * @param {string} name
 * @param {string} blurb
 * @param {Rules} rules
 * @param {string[]} board
 * @param {(fields: object) => void} start
 */
function quickCard(name, blurb, rules, board, start) {
  const picture = new Board({ ...rules, rows: board.length, cols: board.length });
  /** @param {string} label @param {string} opponent @param {string} [look] */
  const choice = (label, opponent, look) => {
    const element = button(label, () => start({ ...rules, opponent }), look);
    element.setAttribute("aria-label", `${name}: ${label}`);
    return element;
  };
  picture.draw({ board, last: null, line: [], forbidden: [] });
  return h(
    "section",
    { class: "card quick" },
    picture.element,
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

/** @param {Host["replay"]} replay */
function filePicker(replay) {
  const input = h("input", { type: "file", hidden: true, accept: ".sgf,.psq,.json,.jsonl" });
  const note = h("p", { class: "detail notice", role: "alert" });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      // Only the first game is shown, and that fits.
      const reply = await fetch(address(`read?${lang}`), { method: "POST", body: file.slice(0, FILE_BYTES_MAX) });
      if (!reply.ok) return setText(note, t("Cannot open %s: %s.", file.name, (await reply.text()).trim()));
      const { record, warning } = await reply.json();
      replay(record, warning ?? "");
    } catch {
      setText(note, t("That needs the connection. Try again once it is back."));
    } finally {
      input.value = "";
    }
  });
  return h(
    "div",
    {},
    button(t("Open an SGF or PSQ file"), () => input.click(), "plain"),
    input,
    note,
  );
}

/**
 * @param {Host} host
 * @returns {View}
 */
export function homeView(host) {
  let room = cleanRoom(new URLSearchParams(location.search).get("room") ?? "");
  /** @type {Summary[] | undefined} */
  let games;
  let allOwn = false;
  const [open, running, own] = [h("div"), h("div"), h("div")];
  const motd = h("p", { class: "lead" }, t("Pick a game and play. No account needed."));
  const link = new Link({
    greeted: list,
    message: (message) => {
      if (message.type === "welcome" && message.motd) setText(motd, message.motd);
      if (message.type === "notice" && message.code !== "paused") setText(motd, message.message);
      host.follow(link, message);
    },
    changed: () => host.follow(link),
  });
  const ticker = setInterval(() => document.hidden || link.paused || list(), LIST_EVERY_MS);

  function list() {
    link.ask({ type: "list", room: (isRoom(room) && room) || null }, (reply) => {
      if (reply.type === "games") games = reply.games;
      update();
    });
  }

  function update() {
    const mine = myGames().filter(([, seat]) => seat.rules ?? seat.play?.opponent === "friend");
    const [waiting, playing] = ["waiting", "playing"].map((status) => games?.filter((game) => game.status === status));
    const shown = (/** @type {Summary[] | undefined} */ rows) =>
      rows?.map((row) => [row.game, row.players.x?.name, row.players.o?.name]);
    const showAll = () => {
      allOwn = true;
      update();
    };
    redraw(open, shown(waiting), () =>
      listOf(
        waiting?.map(summaryRow) ?? [],
        waiting ? t("No one is waiting. Start a game, and others will see it here.") : "…",
      ),
    );
    redraw(running, shown(playing), () =>
      listOf(playing?.map(summaryRow) ?? [], playing ? t("No game is running. Yours could be the first.") : "…"),
    );
    const elsewhere = self.games.filter((game) => !mine.some(([id]) => id === game));
    const entered = myTournaments().filter((id) => partIn(id).token);
    redraw(own, [mine, allOwn, elsewhere, entered], () => [
      entered.length > 0 && h("ul", {}, ...entered.map((id) => row(id, [t("Tournament")], id, t("Standings"), "t"))),
      elsewhere.length > 0 &&
        h("ul", {}, ...elsewhere.map((game) => row(game, [t("From another device")], game, t("Continue")))),
      ...listOf(
        (allOwn ? mine : mine.slice(0, OWN_SHOWN)).map(seatRow),
        t("The games that you play in this browser will be here."),
      ),
      !allOwn && mine.length > OWN_SHOWN && button(t("Show all"), showAll, "plain"),
    ]);
  }

  const start = (/** @type {object} */ fields) =>
    host.start({ type: "play", level: preferences().level, room: room || null, ...fields });
  const level = select(levelNames(), preferences().level);
  const roomField = h("input", {
    maxlength: 33,
    autocapitalize: "none",
    placeholder: t("the public lobby"),
    value: room,
  });
  level.addEventListener("change", () => prefer({ level: level.value }));
  roomField.addEventListener("input", () => {
    const typed = cleanRoom(roomField.value);
    roomField.setCustomValidity(isRoom(typed) ? "" : t("A room's name has only a-z, digits, - and _."));
    if (!roomField.reportValidity()) return;
    room = typed;
    history.replaceState(null, "", address(room ? `?room=${room}` : "./"));
    list();
  });
  const section = (/** @type {string} */ title, /** @type {HTMLElement[]} */ ...parts) =>
    h("section", { class: "card games" }, h("h2", {}, title), ...parts);
  const element = h(
    "div",
    { class: "home" },
    h("div", { class: "intro" }, h("h1", {}, t("Get them in a row")), motd),
    h(
      "div",
      { class: "pair" },
      quickCard(
        t("Tic-tac-toe"),
        t("Three in a row, in a minute."),
        { rows: 3, cols: 3, k: 3, variant: "freestyle" },
        ["x.o", ".x.", "o.x"],
        start,
      ),
      quickCard(
        t("Gomoku"),
        t("Five in a row, on 15×15."),
        { rows: 15, cols: 15, k: 5, variant: "freestyle" },
        [".....", ".ox..", ".xox.", "..xo.", "....."],
        start,
      ),
    ),
    onSubmit(
      h(
        "form",
        { class: "row options" },
        ratedField() || nameField(),
        h("label", {}, t("Computer"), level),
        h("label", {}, t("Room"), roomField),
        button(t("Other rules and clocks…"), () => openForm(room, host.start)),
      ),
      list,
    ),
    h(
      "div",
      { class: "lists" },
      section(t("Open games"), open),
      section(t("Being played"), running),
      section(t("My games"), own, filePicker(host.replay)),
    ),
  );
  return {
    element,
    update,
    close() {
      clearInterval(ticker);
      link.close();
    },
  };
}
