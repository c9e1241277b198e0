/** Whether the page could be loaded afresh without losing anything, or startling anyone. */

/** A page in sight is in use for this long after a touch or a key. */
const IN_USE = 60_000;
const PLACE_KEPT = 30 * 60_000;

const holds: (() => boolean)[] = [];
const edited = new Set<HTMLInputElement>();
let usedAt = Date.now();
let isPressed = false;

export function holdPageWhile(isBusy: () => boolean): void {
  holds.push(isBusy);
}

/** For a screen that would start from its beginning: it waits until the reader has long gone. */
export function keepReadersPlace(): void {
  holdPageWhile(() => Date.now() - usedAt < PLACE_KEPT);
}

export function watchActivity(): void {
  for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown", "wheel"]) {
    const note = () => {
      usedAt = Date.now();
      isPressed = type === "pointerdown";
    };
    addEventListener(type, note, { capture: true, passive: true });
  }
  addEventListener("input", ({ target }) => edited.add(target as HTMLInputElement), true);
}

export function isAtRest(): boolean {
  const isInUse = !document.hidden && (isPressed || Date.now() - usedAt < IN_USE);
  return !(isInUse || document.fullscreenElement || hasUnsaved() || holds.some((holds) => holds()));
}

/**
 * A form that was refused still holds what was typed, and a secret is shown only once.
 * A switch is stored as it is turned.
 */
function hasUnsaved(): boolean {
  const isDraft = (field: HTMLInputElement) =>
    field.form && !field.dataset.switch && field.value !== "" && field.checkVisibility();
  return [...edited].some(isDraft) || Boolean(document.querySelector(".errorlist, [data-secret]"));
}
