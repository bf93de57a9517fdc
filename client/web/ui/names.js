// A name with what stands behind it. The marks are outside the name, so no guest can type them.
import { load } from "../state/router.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { playerName } from "./words.js";

/** @param {string} name */
export const profilePath = (name) => `u/${encodeURIComponent(name)}`;

/** @param {Named} who */
export function badge({ account, bot }) {
  const label = bot ? t("bot") : t("account");
  return account && h("span", { class: bot ? "badge bot" : "badge", role: "img", title: label, "aria-label": label });
}

/**
 * An account's leads to its profile.
 * @param {Named} who
 */
export function nameOf(who) {
  const name = h("bdi", { class: who.computer ? "name computer" : "name" }, playerName(who));
  return who.account ? h("a", { class: "person", href: profilePath(who.name) }, badge(who), name) : name;
}

export const signIn = async () => (await load(() => import("../pages/account.js")))?.askToSignIn(false);
