// The fields that the home page shares with the form for a game.

import { login, prefer, preferences, progress } from "../state/storage.js";
import { bind, select } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { levelNames } from "./words.js";

/** @param {string} typed */
export const cleanRoom = (typed) => typed.normalize("NFKC").trim().replace(/^@/, "").toLowerCase();
/** @param {string} room */
export const roomFault = (room) =>
  /^[\w-]{0,32}$/.test(room) ? "" : t("A room's name has only a-z, digits, - and _.");
/** @param {Props} props */
export const roomInput = (props) =>
  h("input", { maxlength: 33, autocapitalize: "none", placeholder: t("the public lobby"), ...props });

function levelsWithResults() {
  const { level: suggested, results } = progress();
  const entries = Object.entries(levelNames()).map(([level, name]) => {
    const isSuggested = level === String(suggested) && level !== preferences().level;
    const notes = [results[level] && t("%s won, %s lost", ...results[level]), isSuggested && t("suggested")].filter(
      Boolean,
    );
    return [level, notes.length > 0 ? `${name} · ${notes.join(" · ")}` : name];
  });
  return Object.fromEntries(entries);
}

/** There is one level, wherever it is shown. */
export const levelSelect = (disabled = false) =>
  select(levelsWithResults(), {
    disabled,
    ...bind({ level: preferences().level }, "level", (level) => prefer({ level })),
  });

/** The choice between casual and rated games, which only accounts have. */
export function ratedField() {
  const bound = bind({ rated: preferences().rated ? "rated" : "" }, "rated", (rated) => prefer({ rated: !!rated }));
  return login() && h("label", {}, t("Games with people"), select({ "": t("casual"), rated: t("rated") }, bound));
}
