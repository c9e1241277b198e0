import { find } from "../lib/dom";
import { RequestError } from "../net/http";
import { enable } from "../panels/button";
import { ignoreRestOfPress } from "../table/double-press";
import type { Actions } from "./actions";
import type { Race } from "./documents";

/** The host's dialog, on the markup of `race/dialogs.html`. */
export function mountSettings(root: HTMLElement, current: () => Race, actions: Actions): void {
  const dialog = find<HTMLDialogElement>(root, "#settings");
  const form = find<HTMLFormElement>(dialog, "form");
  const error = find(dialog, "[role=alert]");
  const save = find(dialog, ".primary");
  const field = (name: string) => find<HTMLInputElement>(form, `[name=${name}]`);
  let shown: Record<string, unknown> = {};

  function read(): Record<string, unknown> {
    const start = field("starts_at").value;
    const audience = field("audience").value;
    return {
      game: field("game").value,
      title: field("title").value,
      rounds: field("rounds").valueAsNumber,
      minutes: field("minutes").valueAsNumber,
      starts_at: start ? new Date(start).toISOString() : null,
      listed: audience === "listed",
      league: ["link", "listed"].includes(audience) ? null : audience || current().league,
      allows_watching: field("allows_watching").checked,
    };
  }

  find(root, "[data-settings]").addEventListener("click", () => {
    const race = current();
    field("game").value = race.game;
    field("title").value = race.title;
    field("rounds").valueAsNumber = race.rounds;
    field("minutes").valueAsNumber = race.minutes;
    field("starts_at").value = race.ends_at ? localTime(new Date(race.ends_at)) : "";
    field("audience").value = race.league ?? (race.listed ? "listed" : "link");
    field("allows_watching").checked = race.allows_watching;
    error.textContent = "";
    shown = read();
    dialog.showModal();
    ignoreRestOfPress();
  });

  // A phone's date picker may have no way to empty its field.
  find(form, "[data-no-start]").addEventListener("click", () => {
    field("starts_at").value = "";
  });

  form.addEventListener("submit", async (event) => {
    if (event.submitter?.matches("[value=cancel]")) return;
    event.preventDefault();
    if (save.ariaDisabled === "true") return;
    enable(save, false);
    error.textContent = "";
    // Only what was changed here, so that a change made in another tab stands.
    const changes = Object.entries(read()).filter(([name, value]) => value !== shown[name]);
    try {
      if (changes.length) await actions.send("settings", Object.fromEntries(changes));
      dialog.close();
    } catch (failure) {
      if (!(failure instanceof RequestError)) throw failure;
      error.textContent = failure.message;
    } finally {
      enable(save, true);
    }
  });
}

/** As a `datetime-local` field wants it: in the device's time zone. */
function localTime(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
