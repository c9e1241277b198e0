import { find } from "../lib/dom";
import { applyAppearance, mountAppearance } from "../panels/appearance";
import { followTheme, registerWorker } from "./installing";
import { keepTimesLocal } from "./local-times";
import { keepToPlayer } from "./player";
import { followUpgrades } from "./upgrade";

/** What every screen's script does. `mount` adds the screen's own part, once the page is read. */
export function startPage(mount: () => void): void {
  const version = find<HTMLMetaElement>(document, 'meta[name="version"]');
  applyAppearance();
  followTheme();
  followUpgrades(version.content);
  registerWorker(version.dataset.worker ?? "");
  keepTimesLocal();
  document.addEventListener("DOMContentLoaded", () => {
    keepToPlayer();
    mountAppearance();
    mount();
    // Back to a form that was refused then shows it afresh, and not the browser's offer to resend it.
    if (document.querySelector(".errorlist")) history.replaceState(history.state, "");
  });
}
