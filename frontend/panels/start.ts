/** The start panel's form, with which a guest makes an account and starts a ranked game. */

import { find } from "../lib/dom";
import { csrfToken } from "../net/http";

export function mountNameForm(form: HTMLElement): void {
  const token = csrfToken();
  let isSent = false;
  // Signing in on another tab changes the token, and would leave this form expired.
  const reloadIfStale = (event: Event) => {
    if (isSent || csrfToken() === token) return;
    event.preventDefault();
    location.reload();
  };
  addEventListener("focus", reloadIfStale);
  form.addEventListener("submit", (event) => {
    reloadIfStale(event);
    isSent = !event.defaultPrevented;
  });
  // A phone's keyboard would cover what the panel says.
  if (matchMedia("(pointer: fine)").matches) find(form, "[type=text]").focus();
}

/** True once, on the page to which that form leads. */
export function takeFreshDeal(): boolean {
  if (location.hash !== "#dealt") return false;
  history.replaceState(null, "", location.pathname);
  return true;
}
