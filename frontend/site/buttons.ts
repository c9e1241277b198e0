import { find } from "../lib/dom";

/** `data-copy` is a selector for the text, which stands beside the button's parent. */
export function mountCopy(button: HTMLElement): void {
  const source = find(button.parentElement?.parentElement ?? document, button.dataset.copy ?? "");
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from a site on plain HTTP.
      getSelection()?.selectAllChildren(source);
      button.textContent = "Selected: now copy it";
    }
  });
}

export function mountConfirm(button: HTMLElement): void {
  button.addEventListener("click", (event) => {
    if (!confirm(button.dataset.confirm)) event.preventDefault();
  });
}
