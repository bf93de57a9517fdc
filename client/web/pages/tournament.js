// A tournament's live page, for its organiser, its entrants and a projector.
import { about } from "../about.js";
import { Board } from "../board.js";
import { address, button, h, onSubmit, redraw, setText } from "../dom.js";
import { linkToCopy, qrCode } from "../entrance.js";
import { nameField, openDialog } from "../form.js";
import { t } from "../i18n.js";
import { signIn } from "./account.js";
import { termsOf } from "./organise.js";
import { refusal, section, tableOf, watchful } from "./parts.js";
import { badge, nameOf } from "../names.js";
import { keepPart, login, partIn } from "../storage.js";
import { clockText } from "../words.js";

const REFRESH_MS = 1000;
/** A larger field has its cross table apart, and its standings in two columns. */
const SMALL_FIELD = 12;

/** @param {number | null} points */
const pointsText = (points) => (points === null ? "" : String(points).replace(/^0\.5$|\.5$/, "½"));

/** @param {Tournament} tournament */
function stageOf({ status, round, rounds, rounds_asked: asked, start_ms: start, end_ms: end, ...progress }) {
  const time = (/** @type {number} */ ms) => clockText(ms).replace(/\.\d$/, "");
  if (status === "open") return start === null ? t("Open for entries") : t("Begins in %s", time(start));
  if (status !== "running") return status === "over" ? t("Over") : t("Called off");
  if (end !== null) return t("%s left", time(end));
  if (progress.games_total) return t("Games played: %s of %s", progress.games_done, progress.games_total);
  return t("Round %s of %s", round, rounds) + (asked ? ` · ${t("%s rounds were too many for this field", asked)}` : "");
}

/**
 * @param {import("../link.js").Link} link
 * @param {Ask} request
 * @returns {Promise<Message | undefined>}
 */
async function askPatiently(link, request) {
  const reply = await link.request(request);
  if (reply?.type !== "error" || reply.code !== "rate_limited") return reply;
  await new Promise((resolve) => setTimeout(resolve, 500));
  return askPatiently(link, request);
}

/**
 * @param {import("../link.js").Link} link
 * @param {string} tournament
 * @param {"jsonl" | "sgf"} kind
 * @param {(text: string) => void} tell
 */
async function downloadGames(link, tournament, kind, tell) {
  const texts = [];
  const standings = await askPatiently(link, { type: "standings", tournament });
  if (standings?.type !== "tournament") return tell(refusal(standings));
  /** @type {string | null} */
  let after = null;
  do {
    const page = await askPatiently(link, { type: "history", tournament, after });
    if (page?.type !== "games") return tell(refusal(page));
    for (const { game } of page.games) {
      const reply = await askPatiently(link, { type: "record", game, as: kind === "sgf" ? "sgf" : null });
      if (reply?.type !== "record") return tell(refusal(reply));
      texts.push(reply.text ?? `${JSON.stringify({ ...reply, id: undefined })}\n`);
      tell(t("Games fetched: %s", texts.length));
    }
    after = page.next;
  } while (after);
  const href = URL.createObjectURL(new Blob(texts));
  h("a", { href, download: `${tournament}.${kind}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  const missing = standings.records - texts.length;
  tell(
    missing > 0
      ? t("Games that the server has deleted or cannot read are missing: %s of %s.", missing, standings.records)
      : "",
  );
}

function requiredName() {
  const field = nameField();
  Object.assign(field.querySelector("input") ?? {}, { required: true, placeholder: "" });
  return field;
}

/**
 * The columns of a cross table, which are in the order of its rows.
 * @param {Tournament["standings"]} standings
 */
function crossOf(standings) {
  return {
    headings: standings.map((_, place) => String(place + 1)),
    cells: (/** @type {number} */ place) =>
      standings.map((_, column) => (column === place ? "·" : pointsText(standings[place].against?.[column] ?? null))),
  };
}

class TournamentPage {
  #title = h("h1");
  #terms = h("p", { class: "lead" });
  #stage = h("p", { class: "stage" });
  #actions = h("div", { class: "line" });
  #note = h("p", { class: "detail notice", role: "alert" });
  #share = h("div", { class: "card share" });
  #standings = h("div", { class: "standings" });
  #boards = h("div", { class: "boards" });
  #cross = h("div");
  #crossApart = h("details", { class: "card cross" }, h("summary", {}, t("Cross table")), this.#cross);
  #files = h("p", { class: "files" });
  /** @type {import("../table.js").Table | undefined} The last try to enter. */
  #tried;
  #host;
  #id;

  /**
   * @param {Host} host
   * @param {string} id
   */
  constructor(host, id) {
    const { link, close } = watchful(host, REFRESH_MS, () => this.#refresh());
    this.#host = host;
    this.#id = id;
    if (location.hash) keepPart(id, { organiser: location.hash.slice(1) });
    if (location.hash) history.replaceState(null, "", location.pathname);
    this.link = link;
    this.close = close;
    const head = h("div", { class: "line" }, h("div", {}, this.#title, this.#terms), this.#stage);
    const body = h(
      "div",
      { class: "arena" },
      section(t("Standings"), this.#standings, this.#files),
      this.#boards,
      this.#share,
      this.#crossApart,
    );
    this.element = h("div", { class: "tournament" }, head, this.#actions, this.#note, body);
  }

  async #refresh() {
    const reply = await this.link.request({ type: "standings", tournament: this.#id, detail: true });
    if (reply?.type === "error" && reply.code === "not_found") setText(this.#title, refusal(reply));
    if (reply?.type !== "tournament") return;
    setText(this.#title, reply.title || t("Tournament"));
    setText(this.#terms, termsOf(reply));
    setText(this.#stage, stageOf(reply));
    if (this.#tried && !this.#tried.entered) {
      setText(this.#note, this.#tried.notice || this.#tried.announcement);
      this.#tried = undefined;
    }
    this.#drawActions(reply);
    this.#drawStandings(reply);
    this.#drawBoards(reply);
    this.#drawLinks(reply);
  }

  /**
   * @param {string} type
   * @param {string} [name]
   */
  async #direct(type, name) {
    setText(
      this.#note,
      refusal(await this.link.request({ type, tournament: this.#id, token: partIn(this.#id).organiser, name })),
    );
    await this.#refresh();
  }

  /**
   * @param {string} label
   * @param {string} question
   * @param {() => void} act
   * @param {string} [look]
   */
  #confirmed(label, question, act, look) {
    return button(
      label,
      () =>
        openDialog(question, label, [], (dialog) => {
          dialog.close();
          act();
        }),
      look,
    );
  }

  /** @param {Tournament} tournament */
  #drawActions({ status, system, accounts_only: closed }) {
    const entry = this.#host.entry(this.#id);
    const { organiser, token, name, withdrawn } = partIn(this.#id);
    const live = status === "open" || status === "running";
    const takesEntries = status === "open" || (status === "running" && (system === "arena" || !!token || !!login()));
    const enter = () => {
      setText(this.#note, "");
      this.#tried = this.#host.entry(this.#id, true);
    };
    const wayIn = () => {
      if (token) return button(withdrawn ? t("Enter again") : t("Continue"), enter, "primary");
      if (closed && !login()) return button(t("Sign in to enter"), () => signIn(), "primary");
      return onSubmit(
        h("form", { class: "row" }, requiredName(), h("button", { class: "primary" }, t("Enter"))),
        enter,
      );
    };
    redraw(this.#actions, [status, !!entry, name, organiser, !!token, withdrawn], () => [
      entry && h("p", { class: "pulse" }, t("You are in, as %s. Your games open by themselves.", name ?? "…")),
      entry &&
        this.#confirmed(t("Withdraw"), t("Withdraw? You get no further games. One that is running goes on."), () =>
          entry.withdraw(),
        ),
      !entry && takesEntries && wayIn(),
      organiser && status === "open" && button(t("Begin"), () => this.#direct("begin"), "primary"),
      organiser &&
        live &&
        this.#confirmed(t("Call it off"), t("Call the tournament off?"), () => this.#direct("cancel")),
    ]);
  }

  /** @param {Tournament} tournament */
  #drawStandings({ standings, status }) {
    const live = status === "open" || status === "running";
    const removes = live && !!partIn(this.#id).organiser;
    const large = standings.length > SMALL_FIELD;
    const crossed = status !== "open" && !!standings[0]?.against;
    const cross = crossOf(crossed && !large ? standings : []);
    const headings = [
      "#",
      t("Name"),
      t("Points"),
      t("Tiebreak"),
      ...(removes ? [t("Organiser")] : []),
      ...cross.headings,
    ];
    this.#crossApart.hidden = !crossed || !large;
    this.#standings.classList.toggle("large", large);
    redraw(this.#standings, [standings, status], () => {
      if (standings.length === 0) return [h("p", { class: "detail" }, t("No one has entered yet."))];
      const rows = standings.map((row, place) => [
        [place - 1, place + 1].some((next) => standings[next]?.rank === row.rank) ? `=${row.rank}` : String(row.rank),
        h(
          "span",
          { class: "entrant", title: row.name },
          nameOf(row),
          (row.withdrawn || (live && !row.connected)) &&
            h("small", {}, ` ${row.withdrawn ? t("withdrawn") : t("away")}`),
        ),
        h("b", {}, pointsText(row.points)),
        String(row.tiebreak),
        ...(removes
          ? [this.#confirmed(t("Remove"), t("Remove %s?", row.name), () => this.#direct("remove", row.name), "plain")]
          : []),
        ...cross.cells(place),
      ]);
      const half = large ? Math.ceil(rows.length / 2) : rows.length;
      return [rows.slice(0, half), rows.slice(half)].map(
        (part) => part.length > 0 && tableOf(t("Standings"), headings, part),
      );
    });
    redraw(this.#cross, [standings, crossed, large], () => {
      const whole = crossOf(crossed && large ? standings : []);
      const rows = whole.headings.map((number, place) => [number, nameOf(standings[place]), ...whole.cells(place)]);
      return [tableOf(t("Cross table"), ["#", t("Name"), ...whole.headings], rows)];
    });
  }

  /** @param {Tournament} tournament */
  #drawBoards({ boards = [], rules }) {
    redraw(this.#boards, boards, () =>
      boards.map(({ game, x, o, x_account, o_account, board, last }) => {
        const picture = new Board(rules);
        picture.draw({ board, last, line: [], forbidden: [] });
        const own = this.#host.entry(this.#id)?.game === game;
        return h(
          "a",
          { class: "card", href: own ? `g/${game}` : `g/${game}?watch` },
          picture.element,
          h(
            "span",
            {},
            badge({ name: x, account: x_account }),
            h("bdi", {}, x),
            " – ",
            badge({ name: o, account: o_account }),
            h("bdi", {}, o),
          ),
        );
      }),
    );
  }

  /** @param {Tournament} tournament */
  #drawLinks({ status, system }) {
    const id = this.#id;
    const url = about.url ? `${about.url}/t/${id}` : address(`t/${id}`);
    const games = (/** @type {"jsonl" | "sgf"} */ kind) =>
      button(
        kind.toUpperCase(),
        () => downloadGames(this.link, id, kind, (text) => setText(this.#note, text)),
        "plain",
      );
    redraw(this.#share, [status, url], () =>
      status === "open" || (status === "running" && system === "arena")
        ? [
            qrCode(url),
            linkToCopy(t("Share this link"), url),
            h("p", { class: "detail" }, t("In a terminal, the tournament's id is %s.", id)),
          ]
        : [],
    );
    redraw(this.#files, status === "open", () =>
      status === "open"
        ? []
        : [
            h("span", {}, t("Download")),
            h("a", { href: address(`t/${id}.csv`), download: true }, "CSV"),
            games("jsonl"),
            games("sgf"),
          ],
    );
  }
}

/**
 * @param {Host} host
 * @param {string} id
 * @returns {View}
 */
export const tournamentView = (host, id) => new TournamentPage(host, id);
