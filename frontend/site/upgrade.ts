/** A page that has outlived an upgrade loads afresh, at a moment when that loses nothing. */

import { askVersion, watchVersion } from "../net/version";
import { isAtRest, watchActivity } from "./at-rest";

const MINUTE = 60_000;
const TICK = 5_000;
/** A page that has had no reply for this long asks: when it is shown again, and while in sight. */
const SILENCE = { shown: MINUTE, inSight: 60 * MINUTE };
/** An upgrade brings every socket back at once, so their questions are spread over this long. */
const SPREAD = 20_000;
/** While old and new processes both serve, a page that has just been reloaded hears of both. */
const PAUSE_AFTER_RELOAD = 10 * MINUTE;

export function followUpgrades(own: string): void {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const notBefore = Date.now() + (arrival?.type === "reload" ? PAUSE_AFTER_RELOAD : 0);
  let heardAt = Date.now();
  let askAt = Infinity;
  let isOld = false;
  let isAsking = false;

  const mayReload = () => isOld && Date.now() >= notBefore && isAtRest();

  async function check(silence: number): Promise<void> {
    const isDue = Date.now() >= askAt || (!document.hidden && Date.now() - heardAt >= silence);
    if (isAsking || !navigator.onLine || !(isDue || mayReload())) return;
    isAsking = true;
    askAt = Infinity;
    const version = await askVersion();
    isAsking = false;
    // Only straight after an answer, so that the reload cannot end on an error page.
    if (version && mayReload()) {
      isAsking = true;
      // Else the reload of a form's answer would send the form again.
      history.replaceState(history.state, "");
      location.reload();
    } else if (!version) {
      isOld = false;
      heardAt = Date.now();
      askAt = heardAt + MINUTE;
    }
  }

  watchActivity();
  watchVersion({
    heard(version) {
      heardAt = Date.now();
      isOld = version !== own;
    },
    reconnected() {
      askAt = Math.min(askAt, Date.now() + Math.random() * SPREAD);
    },
  });
  setInterval(() => check(SILENCE.inSight), TICK);
  document.addEventListener("visibilitychange", () => check(SILENCE.shown));
}
