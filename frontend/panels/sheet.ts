import { find, h, mountAll } from "../lib/dom";
import { pgettext } from "../lib/i18n";
import { ignoreRestOfPress } from "../table/double-press";
import type { Announcer } from "./announcer";
import { button } from "./button";

/** A table that fills the screen hides these. Its sheet borrows them while it is open. */
const PARTS = "main > .messages, [data-in-sheet]";
const WARNINGS = "main > .messages :is(.warning, .error), .game-side > .warning > :first-child";
const CONFIRMATIONS = "main > .messages :is(.success, .info)";
/** The next move takes it away. If it left by itself, a result would shift under the finger. */
const CONFIRMATION_TIME = 600_000;

function eachHidden(selector: string, tell: (text: string) => void): void {
  mountAll(selector, (message) => message.checkVisibility() || tell(message.textContent));
}

/** Shows the site's answer to the form that led here, such as that for a new password. */
export function showConfirmation(announcer: Announcer): void {
  eachHidden(CONFIRMATIONS, (text) => announcer.show(text, CONFIRMATION_TIME));
}

/** The announcer gives the warnings, which should not wait for the sheet to be opened. */
export function mountSheet(root: HTMLElement, announcer: Announcer): void {
  const opener = root.querySelector(".open-sheet");
  if (!opener) return;
  const close = button(pgettext("a dialog", "Close"), () => sheet.close(), { kind: "small" });
  const title = h("h2", { id: "sheet-heading" }, find(root, "h1").textContent);
  const body = h("div", { class: "stack" }, h("header", { class: "cluster spread" }, title, close));
  const sheet = h("dialog", { class: "sheet", "aria-labelledby": title.id }, body);
  root.append(sheet);
  eachHidden(WARNINGS, (text) => announcer.warn(text));

  opener.addEventListener("click", (event) => {
    const parts = [...document.querySelectorAll(PARTS)];
    const putBack = parts.map((part) => {
      const place = new Text();
      part.replaceWith(place);
      return () => place.replaceWith(part);
    });
    body.append(...parts);
    sheet.onclose = () => {
      for (const put of putBack) put();
      opener.classList.add("seen");
      // After a tap, Space must draw, and not open the sheet again.
      if ((event as UIEvent).detail) find(root, ".card-table").focus({ preventScroll: true });
    };
    sheet.showModal();
    ignoreRestOfPress();
  });
  sheet.addEventListener("click", ({ target }) => {
    // The body fills the sheet, so only a press on the backdrop has the sheet as its target.
    if (target === sheet) sheet.close();
    if (!sheet.open) ignoreRestOfPress();
  });
}
