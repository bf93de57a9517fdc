// Files that the page makes itself, such as one with all of a tournament's games.

import { refusal } from "../state/app.js";
import { login, myGames } from "../state/storage.js";
import { t } from "../ui/i18n.js";

/**
 * @param {string} name
 * @param {string[]} texts
 */
export function saveFile(name, texts) {
  const href = URL.createObjectURL(new Blob(texts));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * @param {import("../net/link.js").Link} link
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
 * @param {import("../net/link.js").Link} link
 * @param {{tournament: string} | {player: string}} owner
 * @returns {Promise<string[] | string>} The ids of its finished games, or why there are none.
 */
async function listGames(link, owner) {
  const ids = [];
  /** @type {string | null} */
  let after = null;
  do {
    const page = await askPatiently(link, { type: "history", ...owner, after });
    if (page?.type !== "games") return refusal(page);
    ids.push(...page.games.map(({ game }) => game));
    after = page.next;
  } while (after);
  return ids;
}

/**
 * @param {import("../net/link.js").Link} link
 * @param {{ids: string[] | string, name: string, kind: "jsonl" | "sgf", total?: number}} file
 * @param {(text: string) => void} tell
 */
async function saveGames(link, { ids, name, kind, total = ids.length }, tell) {
  const texts = [];
  if (typeof ids === "string") return tell(ids);
  for (const game of ids) {
    const reply = await askPatiently(link, { type: "record", game, as: kind === "sgf" ? "sgf" : null });
    if (reply?.type === "error" && reply.code === "not_found") continue;
    if (reply?.type !== "record") return tell(refusal(reply));
    texts.push(reply.text ?? `${JSON.stringify({ ...reply, id: undefined })}\n`);
    tell(t("Games fetched: %s", texts.length));
  }
  saveFile(`${name}.${kind}`, texts);
  const missing = total - texts.length;
  tell(missing > 0 ? t("Games that the server has deleted or cannot read are missing: %s of %s.", missing, total) : "");
}

/**
 * @param {import("../net/link.js").Link} link
 * @param {string} tournament
 * @param {"jsonl" | "sgf"} kind
 * @param {(text: string) => void} tell
 */
export async function downloadGames(link, tournament, kind, tell) {
  const standings = await askPatiently(link, { type: "standings", tournament });
  if (standings?.type !== "tournament") return tell(refusal(standings));
  const ids = await listGames(link, { tournament });
  return saveGames(link, { ids, name: tournament, kind, total: standings.records }, tell);
}

/**
 * An account's games, or else those that this browser remembers.
 * @param {import("../net/link.js").Link} link
 * @param {(text: string) => void} tell
 */
export async function downloadOwnGames(link, tell) {
  const player = login()?.name;
  const ids = player ? await listGames(link, { player }) : myGames().flatMap(([id, seat]) => (seat.rules ? id : []));
  return saveGames(link, { ids, name: "my-games", kind: "sgf" }, tell);
}
