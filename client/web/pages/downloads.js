// Files that the page makes itself, such as one with all of a tournament's games.

import { refusal } from "../state/app.js";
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
 * @param {string} tournament
 * @param {"jsonl" | "sgf"} kind
 * @param {(text: string) => void} tell
 */
export async function downloadGames(link, tournament, kind, tell) {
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
  saveFile(`${tournament}.${kind}`, texts);
  const missing = standings.records - texts.length;
  tell(
    missing > 0
      ? t("Games that the server has deleted or cannot read are missing: %s of %s.", missing, standings.records)
      : "",
  );
}
