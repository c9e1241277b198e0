import { applyAppearance, mountAppearance } from "../panels/appearance";
import { keepTimesLocal } from "./local-times";
import { keepToPlayer } from "./player";

/** What every screen's script does. `mount` adds the screen's own part, once the page is read. */
export function startPage(mount: () => void): void {
  applyAppearance();
  keepTimesLocal();
  document.addEventListener("DOMContentLoaded", () => {
    keepToPlayer();
    mountAppearance();
    mount();
  });
}
