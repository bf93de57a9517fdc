// Elements from code. Text only ever goes in as text.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | (() => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function is a listener, as in `{ click }`.
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Draws anew only when what it shows has changed, so that focus and a screen reader's place stay.
 * @param {HTMLElement} parent
 * @param {unknown} shown
 * @param {() => Child[]} draw
 * @returns {boolean} Whether it has drawn.
 */
export function redraw(parent, shown, draw) {
  const key = JSON.stringify(shown) ?? "";
  if (drawn.get(parent) === key) return false;
  const focused = parent.contains(document.activeElement) ? document.activeElement?.textContent : undefined;
  drawn.set(parent, key);
  fill(parent, ...draw());
  if (focused === undefined) return true;
  const same = [...parent.querySelectorAll("button, a")].find((control) => control.textContent === focused);
  parent.tabIndex = -1;
  (same instanceof HTMLElement ? same : parent).focus({ preventScroll: true });
  return true;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} label
 * @param {() => void} click
 * @param {string} [look]
 */
export function button(label, click, look) {
  return h("button", { type: "button", class: look, click }, label);
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} submit
 */
export function onSubmit(form, submit) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return form;
}

/** @param {string} path From the page's root, which may be below the server's. */
export function address(path) {
  return new URL(path, document.baseURI).href;
}
