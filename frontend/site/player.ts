/** A page is made for one player, and must neither act as another nor be shown to one. */

import { h } from "../lib/dom";
import { gettext } from "../lib/i18n";
import { actAs } from "../net/http";

export function keepToPlayer(): void {
  actAs(document.body.dataset.player ?? "", askToReload);
  // Safari keeps pages for its Back button even when told not to, unless they came over HTTPS.
  addEventListener("pagehide", ({ persisted }) => {
    document.body.hidden = persisted;
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

function askToReload(reason: string): void {
  if (document.getElementById("other-player")) return;
  const dialog = h(
    "dialog",
    {
      id: "other-player",
      "aria-labelledby": "other-player-heading",
      onclose: () => location.reload(),
    },
    h("h2", { id: "other-player-heading" }, gettext("This page is out of date")),
    h("p", {}, reason),
    h(
      "form",
      { method: "dialog", class: "cluster" },
      h("button", { class: "primary" }, gettext("Reload the page")),
      h("a", { class: "button", href: "/" }, gettext("Go to today’s deals")),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
