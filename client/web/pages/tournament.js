// A tournament's live page, for its organiser, its entrants and a projector.

import { boardPicture } from "../board/picture.js";
import { publicAddress } from "../net/about.js";
import { app, changed, openDialog, refusal } from "../state/app.js";
import { hasEnded } from "../state/entry.js";
import { link, openSession, refreshPage } from "../state/router.js";
import { entrantOf } from "../state/seats.js";
import { keepPart, login, partIn, preferences } from "../state/storage.js";
import { button, errorLine, linkToCopy, nameField, qrCode, requestButton, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { versus } from "../ui/lists.js";
import { signIn } from "../ui/names.js";
import { clockText } from "../ui/words.js";
import { downloadGames } from "./downloads.js";
import { crossTable, standingsView } from "./standings.js";
import { termsOf } from "./tournaments.js";

const shownId = () => app.route.name.toLowerCase();

/** @param {Tournament} tournament */
function stageOf({ status, round, rounds, rounds_asked: asked, start_ms: start, end_ms: end, ...progress }) {
  const time = (/** @type {number} */ ms) => clockText(ms).replace(/\.\d$/, "");
  if (status === "open") return start === null ? t("Open for entries") : t("Begins in %s", time(start));
  if (status !== "running") return status === "over" ? t("Over") : t("Called off");
  if (end !== null) return t("%s left", time(end));
  if (progress.games_total) return t("Games played: %s of %s", progress.games_done, progress.games_total);
  return (
    t("Round %s of %s", round, rounds) + (asked ? ` · ${t("%s rounds were too many for so few entrants", asked)}` : "")
  );
}

/**
 * An organiser's request. It gives an error, or nothing.
 * @param {string} type
 * @param {string} [name]
 */
async function direct(type, name) {
  const tournament = shownId();
  const reply = await link().request({ type, tournament, token: partIn(tournament).organiser, name });
  if (reply?.type === "error" && reply.code === "bad_token") keepPart(tournament, { organiser: undefined });
  refreshPage();
  return refusal(reply);
}

/**
 * @param {string} action
 * @param {string} title
 * @param {string} consequence
 * @param {Dialog["submit"]} submit
 * @param {string} [look]
 */
function confirmed(action, title, consequence, submit, look) {
  return button(
    action,
    () => openDialog({ title, action, fields: {}, body: () => h("p", {}, consequence), submit }),
    look,
    { key: title },
  );
}

/** @param {string} name */
const removeButton = (name) =>
  confirmed(
    t("Remove"),
    t("Remove %s?", name),
    t("They lose their running game, and cannot enter again."),
    () => direct("remove", name),
    "plain",
  );

/** @param {Tournament} tournament */
function wayIn({ tournament, status, system, accounts_only: closed, standings }) {
  const { token, withdrawn } = partIn(tournament);
  const isIn = !!token || standings.some((row) => row.account && row.name === login()?.name);
  const enter = () => {
    app.error = isIn || login() || preferences().name ? "" : t("Type a name first.");
    if (!app.error) openSession({ tournament });
    changed();
  };
  if (status === "running" && system !== "arena" && !isIn)
    return h("p", { class: "detail" }, t("It has begun, and takes no more entries."));
  if (isIn) return button(withdrawn ? t("Enter again") : t("Continue"), enter, "primary");
  if (closed && !login()) return button(t("Sign in to enter"), signIn, "primary");
  return h("form", { class: "row", submit: enter }, nameField(""), h("button", { class: "primary" }, t("Enter")));
}

/** @param {Tournament} tournament */
function entrantsPart(tournament) {
  const session = entrantOf(tournament.tournament);
  if (!session) return wayIn(tournament);
  const { name = "…" } = partIn(tournament.tournament);
  const sitsOut = tournament.status === "running" && !session.game?.playing;
  const consequence =
    tournament.status === "open"
      ? t("Your entry is taken back. You can enter again until it begins.")
      : t("You get no further games. One that is running goes on, and your points stay. You can enter again.");
  return [
    h(
      "p",
      { class: "pulse" },
      t("You are in, as %s. Your games open by themselves.", name),
      sitsOut && ` ${t("You have a break, a bye, or an opponent who is still playing.")}`,
    ),
    confirmed(t("Withdraw"), t("Withdraw?"), consequence, () => session.withdraw()),
  ];
}

/** @param {Tournament} tournament */
function organisersPart({ status }) {
  const begin = async () => Object.assign(app, { error: await direct("begin") });
  return [
    status === "open" && requestButton(t("Begin"), begin, "primary"),
    confirmed(
      t("Call it off"),
      t("Call the tournament off?"),
      t("Its running games end without a result, except rated ones in which both players have moved."),
      () => direct("cancel"),
    ),
  ];
}

/** @param {Tournament} tournament */
function boardsView({ tournament, boards = [], rules }) {
  const own = entrantOf(tournament)?.id;
  return boards.map(({ game, x, o, x_account, o_account, board, last }) => {
    const players = versus([
      { name: x, account: x_account },
      { name: o, account: o_account },
    ]);
    return h(
      "a",
      { class: "card", key: game, href: game === own ? `g/${game}` : `g/${game}?watch` },
      boardPicture(rules, { board, last }),
      h("span", {}, players),
    );
  });
}

/** @param {Tournament} tournament */
function shareView({ tournament: id, status, system }) {
  const url = publicAddress(`t/${id}`);
  const { organiser } = partIn(id);
  // It is folded away, since this page may be on a projector.
  const own =
    organiser &&
    h(
      "details",
      {},
      h("summary", {}, t("The organiser's link")),
      linkToCopy(t("Whoever has it can direct the tournament."), `${url}#${organiser}`),
    );
  const takesEntries = status === "open" || system === "arena";
  const entry = takesEntries && [
    qrCode(url),
    linkToCopy(t("Share this link"), url),
    h("p", { class: "detail" }, t("In a terminal, the tournament's id is %s.", id)),
  ];
  return (entry || own) && h("div", { class: "card share" }, own, entry);
}

/** @param {PageData} data */
function filesView(data) {
  const id = shownId();
  const tell = (/** @type {string} */ progress) => {
    data.progress = progress;
    changed();
  };
  const games = (/** @type {"jsonl" | "sgf"} */ kind) =>
    requestButton(kind.toUpperCase(), () => downloadGames(link(), id, kind, tell), "plain");
  const csv = h("a", { href: `t/${id}.csv`, download: true }, "CSV");
  return [
    h("p", { class: "files" }, h("span", {}, t("Download")), csv, games("jsonl"), games("sgf")),
    h("p", { class: "detail", role: "status" }, data.progress),
  ];
}

function missingView() {
  const cause = t("The link may be cut short, or the tournament may have been deleted.");
  return h(
    "div",
    { class: "card entrance" },
    h("h1", {}, t("This tournament is not here")),
    h("p", { class: "detail" }, cause),
    h("a", { class: "button primary", href: "t/" }, t("Tournaments")),
  );
}

/** @param {PageData} data */
function view(data) {
  const { tournament, missing } = data;
  if (missing) return missingView();
  if (!tournament) return h("h1", { class: "pulse late" }, t("One moment…"));
  const live = !hasEnded(tournament);
  const directs = live && !!partIn(shownId()).organiser;
  const title = h(
    "div",
    {},
    h("h1", {}, tournament.title || t("Tournament")),
    h("p", { class: "lead" }, termsOf(tournament)),
  );
  return h(
    "div",
    { class: "tournament" },
    h("div", { class: "line" }, title, h("p", { class: "stage" }, stageOf(tournament))),
    h(
      "div",
      { class: "line" },
      live && h("div", { class: "line" }, entrantsPart(tournament)),
      directs && organisersPart(tournament),
    ),
    errorLine(app.error),
    h(
      "div",
      { class: "arena" },
      section(
        t("Standings"),
        standingsView(tournament, directs ? removeButton : undefined),
        tournament.status !== "open" && filesView(data),
      ),
      h("div", { class: "boards" }, boardsView(tournament)),
      live && shareView(tournament),
      crossTable(tournament),
    ),
  );
}

/** @type {Page} */
export const tournamentPage = {
  view,
  everyMs: 1000,
  /** The organiser's link has the token after a #. Any other fragment means nothing. */
  open() {
    const token = location.hash.slice(1);
    if (new RegExp(`^${shownId()}\\w{32}$`).test(token) && !partIn(shownId()).organiser)
      keepPart(shownId(), { organiser: token });
    history.replaceState(null, "", location.pathname);
  },
  async refresh(data) {
    const reply = await link().request({ type: "standings", tournament: shownId(), detail: true });
    data.missing = reply?.type === "error" && reply.code === "not_found" ? reply.message : undefined;
    if (reply?.type !== "tournament") return;
    // Whatever went wrong before has to do with how things stood then.
    if (reply.entrants !== data.tournament?.entrants || reply.status !== data.tournament.status) app.error = "";
    data.tournament = reply;
  },
};
