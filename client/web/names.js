// A name with what stands behind it. The marks are outside the name, so no guest can type them.
import { h } from "./dom.js";
import { t } from "./i18n.js";

/** @typedef {{name: string, account?: boolean, bot?: boolean, computer?: string | null}} Named */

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
  const name = h("bdi", { class: "name" }, who.name);
  return who.account ? h("a", { class: "person", href: profilePath(who.name) }, badge(who), name) : name;
}
