/** The script of the form for a new race, whose start time is typed by the reader's own clock. */

import { find, mountAll } from "./lib/dom";
import { gettext } from "./lib/i18n";

document.addEventListener("DOMContentLoaded", () => {
  mountAll("[data-new-race]", (form) => {
    const time = find<HTMLInputElement>(form, '[name="starts_at"]');
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
    find(form, `#${time.id}_helptext`).textContent = gettext(
      "In your time zone, %(zone)s. Leave it empty to start the race yourself.",
      { zone },
    );
    form.addEventListener("submit", () => {
      // Of the day that was typed, since the clocks may change before then.
      const offset = -new Date(time.value).getTimezoneOffset();
      find<HTMLInputElement>(form, '[name="utc_offset"]').value = String(offset || 0);
    });
  });
});
