// No press reaches a control that the player cannot have meant: one that has only just appeared, or one that has
// come under the second half of a double tap.

export const DEAF_MS = 400;
const SAME_PLACE_PX = 30;
/** @type {WeakMap<Element, {meaning: string, timer: number}>} */
const controls = new WeakMap();
/** @type {{control?: Element, x: number, y: number, at: number}} */
let last = { x: 0, y: 0, at: -DEAF_MS };

/**
 * @param {Element} control
 * @param {string} meaning
 */
export function noteControl(control, meaning) {
  const before = controls.get(control);
  if (before?.meaning === meaning) return;
  clearTimeout(before?.timer);
  control.setAttribute("aria-disabled", "true");
  controls.set(control, { meaning, timer: setTimeout(() => control.removeAttribute("aria-disabled"), DEAF_MS) });
}

export const hasJustPressed = () => performance.now() - last.at < DEAF_MS;

/** @param {MouseEvent} event A click, before any control has had it. */
export function guardPress(event) {
  const control = event.target instanceof Element ? event.target.closest("button, a, summary") : null;
  // Enter in a field clicks the form's button, and is meant however soon it comes.
  if (!control || (event.detail === 0 && document.activeElement instanceof HTMLInputElement)) return;
  const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_PLACE_PX;
  if (control.hasAttribute("aria-disabled") || (hasJustPressed() && near && control !== last.control)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { control, x: event.clientX, y: event.clientY, at: performance.now() };
  }
}
