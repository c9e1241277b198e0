import { gettext } from "../lib/i18n";
import { post, withRetries } from "../net/http";
import type { Announcer } from "../panels/announcer";
import { isRacing } from "./conditions";
import type { Race } from "./documents";

/**
 * Takes a page that saw the rematch being made to its lobby, and its racer into it. A page that
 * opens later offers a button instead, so Back does not bounce forward.
 */
export async function followRematch(race: Race, me: string, notices: Announcer): Promise<void> {
  // A forgotten tab must not enter its owner, for whom every round would then wait.
  while (document.hidden) {
    await new Promise((wake) => addEventListener("visibilitychange", wake, { once: true }));
  }
  notices.say(gettext("Going to the rematch."));
  if (isRacing(race, me)) {
    // If this is refused, the rematch's own page says why, or offers to join.
    await withRetries(() => post(`races/${race.rematch}/join/`)).catch(() => {});
  }
  location.assign(`/races/${race.rematch}/`);
}
