// What the server says of the page.

import { app, changed } from "../state/app.js";
import { address } from "../state/storage.js";

const ANSWER_MS = 6000;
/** The folder that the page's files come from is named for their version. */
const VERSION = import.meta.url.split("/").at(-3);

/** @returns {Promise<boolean>} Whether a server answers. It may have been upgraded meanwhile. */
export async function askAbout() {
  try {
    const { url, page } = await (await fetch(address("about.json"), { signal: AbortSignal.timeout(ANSWER_MS) })).json();
    app.about = { url, outdated: page !== VERSION };
    changed();
    return true;
  } catch {
    return false;
  }
}

/** @param {string} path */
export const publicAddress = (path) => (app.about.url ? `${app.about.url}/${path}` : address(path));
