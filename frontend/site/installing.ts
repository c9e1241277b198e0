/** What the site needs as an app: its worker, and the colour of the bar around it. */

import { onSwitch } from "../lib/switches";

/** Over plain HTTP a browser offers no worker, and the site does without. */
export function registerWorker(address: string): void {
  addEventListener("load", () => {
    navigator.serviceWorker?.register(address, { updateViaCache: "all" }).catch(() => {});
  });
}

/** A theme that the reader has chosen outranks the system's. */
export function followTheme(): void {
  const show = () => {
    const { theme } = document.documentElement.dataset;
    if (!theme) return;
    for (const colour of document.querySelectorAll<HTMLMetaElement>("[data-theme-of]")) {
      colour.media = colour.dataset.themeOf === theme ? "all" : "not all";
    }
  };
  onSwitch(show);
  show();
}
