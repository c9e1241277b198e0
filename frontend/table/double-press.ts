/** When a press changes what lies under it, the second half of a double press must not act there. */

export const DOUBLE_PRESS_TIME = 500;
/** How far apart, in pixels, the two taps of a finger may land. */
const DOUBLE_PRESS_DISTANCE = 30;

type Press = MouseEvent | KeyboardEvent;

let last: Press | undefined;
let ignoreUntil = 0;

function repeatsLast(press: Press): boolean {
  if (!last) return false;
  if ("key" in press) {
    return "key" in last && last.key === press.key && ["Enter", " "].includes(press.key);
  }
  if ("key" in last) return false;
  const distance = Math.hypot(press.clientX - last.clientX, press.clientY - last.clientY);
  return distance < DOUBLE_PRESS_DISTANCE;
}

function filter(press: Press): void {
  // The click that a key causes has no place of its own.
  if (press.type === "click" && !press.detail) return;
  if (press.timeStamp < ignoreUntil && repeatsLast(press)) {
    press.preventDefault();
    press.stopImmediatePropagation();
  } else {
    last = press;
    ignoreUntil = 0;
  }
}

export function watchPresses(): void {
  for (const type of ["click", "keydown"] as const) addEventListener(type, filter, true);
}

/** For a moment, another press in the same place, or of the same key, does nothing. */
export function ignoreRestOfPress(): void {
  ignoreUntil = performance.now() + DOUBLE_PRESS_TIME;
}
