// The dialogs that make, enter, change and delete an account.

import { openDialog, refusal } from "../state/app.js";
import { link } from "../state/router.js";
import { becomeGuest, keepInTab, myGames } from "../state/storage.js";
import { bind, button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";

/**
 * @param {Fields} fields
 * @param {string} name
 * @param {boolean} [isNew]
 */
function passwordField(fields, name, isNew) {
  const autocomplete = isNew ? "new-password" : "current-password";
  return h("input", { type: "password", required: true, minlength: isNew && 8, autocomplete, ...bind(fields, name) });
}

/** @param {Fields} fields */
const mismatch = (fields) => (fields.new === fields.again ? "" : t("The two passwords differ."));

/**
 * Afterwards the page loads anew, so that every connection logs in afresh.
 * @param {Ask} request
 * @param {string} [news] For then.
 */
async function ask(request, news) {
  const own = link();
  const reply = await own.request(request);
  if (reply?.type !== "ok" && reply?.type !== "account") return own.farewell?.message ?? refusal(reply);
  keepInTab("news", news);
  if (reply.type === "ok") becomeGuest();
  else location.reload();
  return "";
}

/** @param {boolean} isNew */
export function askToSignIn(isNew) {
  const advice = isNew
    ? t("There is no e-mail, so keep your password safe: only the operator can reset it.")
    : t("An account gives you ratings and a history. You can play without one.");
  const nameProps = { required: true, maxlength: 40, autocomplete: "username", autocapitalize: "none" };
  openDialog({
    title: isNew ? t("Make an account") : t("Sign in"),
    action: isNew ? t("Register") : t("Sign in"),
    fields: {},
    body: (fields) => [
      row([t("Name"), h("input", { ...nameProps, ...bind(fields, "name") })]),
      row([t("Password"), passwordField(fields, "new", isNew)]),
      isNew && row([t("The same again"), passwordField(fields, "again", true)]),
      h("p", { class: "detail" }, advice),
      button(isNew ? t("I have an account") : t("Make an account"), () => askToSignIn(!isNew), "plain"),
    ],
    submit(fields) {
      if (!fields.name.trim()) return t("Type a name first.");
      return (
        (isNew && mismatch(fields)) ||
        ask({ type: isNew ? "register" : "login", name: fields.name, password: fields.new })
      );
    },
  });
}

export function changePassword() {
  openDialog({
    title: t("Change the password"),
    action: t("Change"),
    fields: {},
    body: (fields) => [
      row([t("Password"), passwordField(fields, "password")]),
      row([t("New password"), passwordField(fields, "new", true)]),
      row([t("The same again"), passwordField(fields, "again", true)]),
      h("p", { class: "detail" }, t("Your other devices and bots are signed out.")),
    ],
    submit: (fields) =>
      mismatch(fields) ||
      ask({ type: "password", password: fields.password, new: fields.new }, t("Your password is changed.")),
  });
}

export function deleteAccount() {
  const warning = `${t("Your ratings are gone for good. Your games stay, without your name.")} ${t("You resign your running games.")}`;
  openDialog({
    title: t("Delete the account"),
    action: t("Delete"),
    fields: {},
    body: (fields) => [h("p", {}, warning), row([t("Password"), passwordField(fields, "password")])],
    submit: ({ password }) => ask({ type: "unregister", password }, t("Your account is deleted.")),
  });
}

export function signOut() {
  const submit = async () => {
    await link().request({ type: "logout" });
    becomeGuest();
    return "";
  };
  const body = () => h("p", {}, t("Your running games go on without you."));
  if (myGames().some(([, seat]) => seat.account && seat.rules && !seat.outcome))
    openDialog({ title: t("Sign out"), action: t("Sign out"), fields: {}, body, submit });
  else submit();
}
