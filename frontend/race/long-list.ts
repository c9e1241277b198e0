const LONGEST_IN_FULL = 12;

/** A long list gets a height of its own, and a keyboard can then scroll it. */
export function scrollIfLong(list: HTMLElement, length: number): HTMLElement {
  if (list.classList.toggle("long", length > LONGEST_IN_FULL)) list.tabIndex = 0;
  else list.removeAttribute("tabindex");
  return list;
}
