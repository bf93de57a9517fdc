// A view returns a description of elements, and render() brings the page in line with it. Text only ever goes in as text.

import { noteControl } from "./presses.js";

const SVG = "http://www.w3.org/2000/svg";
/** These are no attributes. `drawn` is called with the element after each render. */
const OWN_PROPS = ["key", "drawn", "value"];
/** @type {WeakMap<Node, Tag>} */
const shown = new WeakMap();

/**
 * @param {string} tag
 * @param {Props} props A function is a listener, as in `{ click }`. An element with another `key` is made anew.
 * @param {Child[]} children One that is false keeps its place, so that the others keep theirs.
 * @returns {Tag}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: /** @type {Tag["children"]} */ (/** @type {unknown[]} */ (children).flat(9)) };
}

/** @param {Event} event */
function dispatch(event) {
  const listener = shown.get(/** @type {Node} */ (event.currentTarget))?.props[event.type];
  if (event.type === "submit") event.preventDefault();
  if (typeof listener === "function") listener(event);
}

/**
 * @param {Element} element
 * @param {Props} props
 * @param {Props} before
 */
function setProps(element, props, before) {
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (value === before[name] || OWN_PROPS.includes(name)) continue;
    if (typeof value === "function") element.addEventListener(name, dispatch);
    else if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * @param {Element} parent
 * @param {Tag} tag
 */
function create(parent, { tag }) {
  return tag === "svg" || parent instanceof SVGElement
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

/**
 * @param {Element} element
 * @param {Tag} tag
 */
function patch(element, tag) {
  const { props } = tag;
  setProps(element, props, shown.get(element)?.props ?? {});
  shown.set(element, tag);
  render(element, tag.children);
  if ("value" in props && "value" in element && element.value !== props.value) element.value = props.value;
  if (tag.tag === "button" || tag.tag === "a")
    noteControl(element, `${props.href} ${props.key ?? element.textContent}`);
  if (typeof props.drawn === "function") props.drawn(element);
}

/**
 * @param {Element} parent
 * @param {Tag["children"]} children
 */
export function render(parent, children) {
  /** @type {ChildNode | null} */
  let node = parent.firstChild;
  for (const child of children) {
    const tag = typeof child === "object" ? child : null;
    const before = node && shown.get(node);
    const fits = tag ? before?.tag === tag.tag && before.props.key === tag.props.key : node instanceof Text;
    /** @type {ChildNode} */
    const own = node && fits ? node : tag ? create(parent, tag) : new Text();
    if (!node) parent.append(own);
    else if (!fits) node.replaceWith(own);
    if (tag) patch(/** @type {Element} */ (own), tag);
    else if (own.nodeValue !== (child || "")) own.nodeValue = String(child || "");
    node = own.nextSibling;
  }
  while (node && parent.lastChild !== node) parent.lastChild?.remove();
  node?.remove();
}
