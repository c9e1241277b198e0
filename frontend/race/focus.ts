/** Whether an element can keep the focus: it is in the page, in sight, and not covered. */
export function isUsable(element: Element | null): boolean {
  return Boolean(element?.checkVisibility() && !element.closest("[inert]"));
}

export function focusOn(element: Element | null | undefined): void {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}
