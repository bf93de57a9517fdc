// Buttons, fields and dialogs. What is typed lives in the state, and a field only shows it.

import { app, changed, closeDialog, once } from "../state/app.js";
import { login, prefer, preferences } from "../state/storage.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [look]
 * @param {Props} [props]
 */
export function button(label, act, look, props) {
  const click = () => {
    act();
    changed();
  };
  return h("button", { type: "button", class: look, click, ...props }, label);
}

/**
 * It is disabled while its request is on its way.
 * @param {string} label
 * @param {() => Promise<unknown>} act
 * @param {string} [look]
 */
export const requestButton = (label, act, look) =>
  button(label, () => once(label, act), look, { disabled: app.busy.has(label) });

/**
 * @param {Fields} fields
 * @param {string} name
 * @param {(value: string) => void} [edited]
 * @returns {Props}
 */
export function bind(fields, name, edited) {
  const input = (/** @type {Event} */ event) => {
    fields[name] = /** @type {HTMLInputElement} */ (event.target).value;
    app.error = "";
    if (app.dialog) app.dialog.error = "";
    edited?.(fields[name]);
    changed();
  };
  return { value: fields[name] ?? "", input };
}

/**
 * @param {Record<string, string>} choices
 * @param {Props} props
 */
export const select = (choices, props) =>
  h(
    "select",
    props,
    Object.entries(choices).map(([value, label]) => h("option", { value }, label)),
  );

/** @param {[string, Tag][]} pairs */
export const row = (...pairs) =>
  h(
    "div",
    { class: "row" },
    pairs.map(([label, field]) => h("label", {}, label, field)),
  );

/** @param {string} sentence */
export const errorLine = (sentence) => h("p", { class: "detail notice error", role: "alert" }, sentence);

/** @param {string} typed */
const keepName = (typed) => prefer({ name: typed.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, "").trim() });

/** @param {string} [placeholder] */
export function nameField(placeholder = t("guest")) {
  app.fields.name ??= preferences().name;
  const own = login() ? { value: login()?.name, disabled: true } : bind(app.fields, "name", keepName);
  return h("label", {}, t("Your name"), h("input", { maxlength: 32, autocomplete: "nickname", placeholder, ...own }));
}

/**
 * @param {string} label
 * @param {string} url
 * @param {string} [look]
 */
export function linkToCopy(label, url, look) {
  const selectAll = (/** @type {Element | null} */ input) => input instanceof HTMLInputElement && input.select();
  const copy = async (/** @type {Event} */ event) => {
    selectAll(/** @type {Element} */ (event.target).previousElementSibling?.lastElementChild ?? null);
    // Without TLS, a page has only the old way.
    const written = navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    app.fields[url] = (await (written ?? document.execCommand("copy"))) ? t("Copied") : t("Copy it by hand");
    changed();
  };
  const focus = (/** @type {Event} */ event) => selectAll(/** @type {Element} */ (event.target));
  return h(
    "div",
    { class: "copy" },
    h("label", {}, label, h("input", { readonly: true, value: url, focus })),
    h("button", { type: "button", class: look, click: copy }, app.fields[url] ?? t("Copy")),
  );
}

/** @param {string} url */
export const qrCode = (url) =>
  h("img", {
    class: "qr",
    src: `qr.svg?${encodeURIComponent(url)}`,
    alt: t("The link as a QR code"),
    width: 176,
    height: 176,
  });

/** @param {Dialog} dialog */
export function dialogView(dialog) {
  const submit = () =>
    once(dialog.title, async () => {
      dialog.error = (await dialog.submit(dialog.fields)) ?? "";
      if (!dialog.error && app.dialog === dialog) closeDialog();
    });
  const drawn = (/** @type {HTMLDialogElement} */ element) => element.open || element.showModal();
  const buttons = [
    h("button", { class: "primary", disabled: app.busy.has(dialog.title) }, dialog.action),
    button(t("Cancel"), closeDialog),
  ];
  return h(
    "dialog",
    { key: dialog.title, "aria-labelledby": "form-title", drawn, close: closeDialog },
    h(
      "form",
      { submit },
      h("h2", { id: "form-title" }, dialog.title),
      dialog.body(dialog.fields),
      errorLine(dialog.error ?? ""),
      h("div", { class: "buttons" }, buttons),
    ),
  );
}

/**
 * @param {string} title
 * @param {Child[]} parts
 */
export const section = (title, ...parts) => h("section", { class: "card games" }, h("h2", {}, title), parts);
