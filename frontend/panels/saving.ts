import { gettext, sentences } from "../lib/i18n";
import type { LiveAttempt } from "../net/live-attempt";

export const SAVING = gettext("Saving your moves…");
export const RECONNECTING = gettext("Connection lost. Reconnecting.");

/** What the player should know of the link to the server. Empty while all is well. */
export function savingText({ connected, saved, late, kept, awaitsCard }: LiveAttempt): string {
  if (connected && !late) return "";
  if (saved) return RECONNECTING;
  return sentences(
    connected ? SAVING : gettext("Connection lost."),
    !kept && gettext("Keep this page open, or your last moves will be lost."),
    kept && !connected && gettext("Your moves are kept in this browser until they can be saved."),
    awaitsCard && gettext("New cards show when the server answers."),
  );
}
