// The dialogs that make, enter, change and delete an account.
import { button, h, setText } from "../dom.js";
import { openDialog, row } from "../form.js";
import { t } from "../i18n.js";
import { refusal } from "./parts.js";
import { Link } from "../link.js";
import { becomeGuest, myGames } from "../storage.js";

/** @param {string} autocomplete */
const passwordField = (autocomplete) =>
  h("input", { type: "password", required: true, minlength: autocomplete === "new-password" && 8, autocomplete });

/**
 * It has a connection of its own. Afterwards the page loads anew, so that every other logs in as well.
 * @param {string} title
 * @param {string} action
 * @param {import("../dom.js").Child[]} parts
 * @param {() => Ask} request
 */
function ask(title, action, parts, request) {
  const note = h("p", { class: "detail notice", role: "alert" });
  const link = new Link({ greeted() {}, message() {}, changed() {} });
  let busy = false;
  const dialog = openDialog(title, action, [...parts, note], async () => {
    if (busy) return;
    busy = true;
    const reply = await link.request(request());
    busy = false;
    setText(note, link.farewell?.message ?? refusal(reply));
    if (reply?.type === "ok") becomeGuest();
    else if (reply?.type === "account") location.reload();
  });
  dialog.addEventListener("close", () => link.close());
  return dialog;
}

/** @param {boolean} [isNew] */
export function signIn(isNew) {
  const name = h("input", { required: true, maxlength: 40, autocomplete: "username", autocapitalize: "none" });
  const password = passwordField(isNew ? "new-password" : "current-password");
  const again = passwordField("new-password");
  const compare = () => again.setCustomValidity(again.value === password.value ? "" : t("The two passwords differ."));
  for (const field of [password, again]) field.addEventListener("input", compare);
  const other = () => {
    dialog.close();
    signIn(!isNew);
  };
  const parts = [
    row([t("Name"), name]),
    row([t("Password"), password]),
    isNew && row([t("The same again"), again]),
    h(
      "p",
      { class: "detail" },
      isNew
        ? t("There is no e-mail, so keep your password safe: only the operator can reset it.")
        : t("An account gives you ratings and a history. You can play without one."),
    ),
    button(isNew ? t("I have an account") : t("Make an account"), other, "plain"),
  ];
  const dialog = ask(isNew ? t("Make an account") : t("Sign in"), isNew ? t("Register") : t("Sign in"), parts, () => ({
    type: isNew ? "register" : "login",
    name: name.value,
    password: password.value,
  }));
}

export function changePassword() {
  const [old, fresh] = [passwordField("current-password"), passwordField("new-password")];
  ask(
    t("Change the password"),
    t("Change"),
    [
      row([t("Password"), old]),
      row([t("New password"), fresh]),
      h("p", { class: "detail" }, t("Your other devices and bots are signed out.")),
    ],
    () => ({ type: "password", password: old.value, new: fresh.value }),
  );
}

export function deleteAccount() {
  const password = passwordField("current-password");
  ask(
    t("Delete the account"),
    t("Delete"),
    [
      h(
        "p",
        {},
        t("Your ratings are gone for good. Your games stay, without your name."),
        " ",
        t("You resign those that are running."),
      ),
      row([t("Password"), password]),
    ],
    () => ({ type: "unregister", password: password.value }),
  );
}

/** @param {Link} link */
export function signOut(link) {
  if (!myGames().some(([, seat]) => seat.token && seat.rules && !seat.outcome)) return leave(link);
  openDialog(t("Sign out"), t("Sign out"), [h("p", {}, t("Your running games go on without you."))], () => leave(link));
}

/** @param {Link} link */
async function leave(link) {
  await link.request({ type: "logout" });
  becomeGuest();
}
