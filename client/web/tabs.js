// Which games this browser's other tabs are in.

const ANSWER_MS = 200;
const channel = new BroadcastChannel(`inarow ${new URL(document.baseURI).pathname}`);

/**
 * From now on, this tab answers the others' question too.
 * @param {() => string[]} ownGames
 * @returns {Promise<Set<string>>}
 */
export function gamesInOtherTabs(ownGames) {
  const held = new Set();
  channel.onmessage = ({ data }) => {
    if (data === "?") channel.postMessage(ownGames());
    else for (const game of data) held.add(game);
  };
  channel.postMessage("?");
  return new Promise((resolve) => setTimeout(resolve, ANSWER_MS, held));
}
