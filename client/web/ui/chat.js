// The chat.

import { changed } from "../state/app.js";
import { openLinks } from "../state/router.js";
import { prefer, preferences } from "../state/storage.js";
import { bind, button, errorLine } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { nameOf } from "./names.js";
import { reportButton } from "./report.js";

/** It holds for every game that is open. */
function toggleMute() {
  const muted = !preferences().muted;
  prefer({ muted });
  for (const link of openLinks()) link.ask({ type: muted ? "mute" : "unmute" });
}

/** @param {HTMLElement} log */
function showNewest(log) {
  const newest = `${log.childElementCount} ${log.lastChild?.textContent}`;
  if (log.dataset.newest !== newest) log.scrollTop = log.scrollHeight;
  log.dataset.newest = newest;
}

/**
 * @param {import("../state/session.js").Session} session
 * @param {import("../state/game.js").Game} game
 */
export function chatView({ chat, link }, { opponent, state }) {
  if (!link || (opponent?.computer && chat.lines.length === 0)) return false;
  const lines = chat.lines.map((line) =>
    h("p", {}, nameOf(line), !line.seat && h("small", {}, t("watching")), h("bdi", {}, line.text)),
  );
  const typed = bind(chat.fields, "text", () => Object.assign(chat, { error: "" }));
  const label = t("Say something");
  const mute = preferences().muted ? t("Unmute") : t("Mute");
  return h(
    "div",
    { class: "chat" },
    h(
      "div",
      { class: "line" },
      h("span", {}, t("Chat")),
      reportButton({ game: state.game }),
      button(mute, toggleMute, "plain", { title: t("Chat and challenges from others") }),
    ),
    h("div", { class: "log", role: "log", tabindex: 0, "aria-label": t("Chat"), drawn: showNewest }, lines),
    h(
      "form",
      { submit: () => chat.send(link).then(changed) },
      h("input", {
        maxlength: 500,
        autocomplete: "off",
        enterkeyhint: "send",
        placeholder: label,
        "aria-label": label,
        ...typed,
      }),
      h("button", { class: "plain" }, t("Send")),
    ),
    errorLine(chat.error),
  );
}
