import { find, h, mountAll } from "../lib/dom";
import { pgettext } from "../lib/i18n";
import { ignoreRestOfPress } from "../table/double-press";
import { button } from "./button";

/** A table that fills the screen hides these. Its sheet borrows them while it is open. */
const PARTS = "main > .messages, [data-in-sheet]";
const WARNINGS = "main > .messages .warning, .game-side > .warning > :first-child";

/** `warn` is told of what should not wait for the sheet to be opened. */
export function mountSheet(root: HTMLElement, warn?: (text: string) => void): void {
  const opener = root.querySelector(".open-sheet");
  if (!opener) return;
  const close = button(pgettext("a dialog", "Close"), () => sheet.close(), { kind: "small" });
  const title = h("h2", { id: "sheet-heading" }, find(root, "h1").textContent);
  const body = h("div", { class: "stack" }, h("header", { class: "cluster spread" }, title, close));
  const sheet = h("dialog", { class: "sheet", "aria-labelledby": title.id }, body);
  root.append(sheet);
  mountAll(WARNINGS, (warning) => warning.checkVisibility() || warn?.(warning.textContent));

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
