import { copyText } from "../lib/clipboard";
import { find } from "../lib/dom";
import { gettext } from "../lib/i18n";

/** `data-copy` is a selector for the text, which stands beside the button's parent. */
export function mountCopy(button: HTMLElement): void {
  const source = find(button.parentElement?.parentElement ?? document, button.dataset.copy ?? "");
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    button.textContent = (await copyText(source))
      ? gettext("Copied")
      : gettext("Selected: now copy it");
  });
}

export function mountConfirm(button: HTMLElement): void {
  button.addEventListener("click", (event) => {
    if (!confirm(button.dataset.confirm)) event.preventDefault();
  });
}
