// What the server says of the page.

import { address } from "./dom.js";

const own = document.querySelector("meta[name=page]")?.getAttribute("content");

export const about = {
  /** @type {string | null} The base of invitation links. */
  url: null,
  outdated: false,
};

/** To be called on each new connection, since the server may have been upgraded meanwhile. */
export async function askAbout() {
  try {
    const answer = await (await fetch(address("about.json"))).json();
    about.url = answer.url;
    about.outdated = answer.page !== own;
  } catch {
    // The next connection asks again.
  }
}
