// What is around every view: the header, the state of the connection, and the tab's title.

import { shadings } from "./board.js";
import { button, h, redraw, setText } from "./dom.js";
import { t } from "./i18n.js";
import { profilePath } from "./names.js";
import { self } from "./self.js";
import { becomeGuest, login, prefer, preferences } from "./storage.js";
import { rulesName } from "./words.js";

export class Frame {
  main = h("main", { tabindex: -1 });
  #banner = h("div", { class: "banner", role: "alert" });
  #back = h("span");
  #me = h("span");
  #challenges = h("aside", { class: "challenges", "aria-live": "polite", "aria-label": t("Challenges") });
  #sound = button("", () => this.#toggleSound(), "plain");

  constructor() {
    const logo = h("img", { src: new URL("icon.svg", import.meta.url).href, alt: "", width: 26, height: 26 });
    const header = h(
      "header",
      {},
      h("a", { class: "logo", href: "./" }, logo, "inarow"),
      this.#back,
      h("nav", {}, h("a", { href: "u/" }, t("Players")), h("a", { href: "t/" }, t("Tournaments")), this.#me),
      this.#sound,
      this.#banner,
    );
    document.body.append(header, this.#challenges, this.main, shadings());
    this.#showSound();
  }

  #toggleSound() {
    prefer({ quiet: !preferences().quiet });
    this.#showSound();
  }

  #showSound() {
    setText(this.#sound, preferences().quiet ? t("Sound off") : t("Sound on"));
  }

  /** @param {(challenge: Challenge, accepts: boolean) => void} answer */
  showSelf(answer) {
    const name = login()?.name;
    const signIn = async () => (await import("./pages/account.js")).signIn();
    redraw(this.#me, [name], () => [
      name ? h("a", { class: "name", href: profilePath(name) }, name) : button(t("Sign in"), signIn, "plain"),
    ]);
    redraw(this.#challenges, [...self.challenges.keys()], () =>
      [...self.challenges.values()].map((challenge) =>
        h(
          "div",
          { class: "card" },
          h(
            "p",
            {},
            t("%s challenges you: %s.", challenge.from, rulesName(challenge.rules, challenge.clock, challenge.rated)),
          ),
          button(t("Accept"), () => answer(challenge, true), "primary"),
          button(t("Decline"), () => answer(challenge, false)),
        ),
      ),
    );
  }

  /** @param {import("./link.js").Link | undefined} link */
  showLink(link) {
    const reason = link?.farewell?.reason;
    redraw(this.#banner, [link?.status, link?.paused, reason], () => {
      const again = (/** @type {string} */ label) => button(label, () => link?.connect());
      if (link?.paused || reason === "paused") return [t("The server is paused; nothing is lost.")];
      if (link?.status === "lost")
        return [reason === "server_full" ? t("The server is full. Trying again…") : t("No connection. Trying again…")];
      if (link?.status !== "ended") return [];
      if (reason === "replaced") return [t("This game is open somewhere else."), again(t("Play here"))];
      return [
        link.farewell?.message,
        reason !== "banned" ? again(t("Connect again")) : login() && button(t("Sign out"), becomeGuest),
      ];
    });
  }

  /**
   * @param {import("./table.js").Table[]} tables
   * @param {import("./table.js").Table | undefined} shown
   */
  showTables(tables, shown) {
    const live = tables.filter(
      (table) => table.live && table.phase !== "loading" && (!table.entered || table.model.playing),
    );
    const elsewhere =
      live.find((table) => table !== shown && table.model.myTurn) ?? live.find((table) => table !== shown);
    const label = elsewhere?.model.myTurn ? t("Your move") : t("Back to the game");
    const title = live.some((table) => table.model.myTurn) ? `● ${t("Your move")} · inarow` : "inarow";
    redraw(this.#back, [elsewhere?.game, label], () => [
      elsewhere && h("a", { class: "button primary", href: `g/${elsewhere.game}` }, label),
    ]);
    if (document.title !== title) document.title = title;
  }
}
