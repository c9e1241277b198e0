import { find, pageData } from "../lib/dom";
import type { Race } from "./documents";
import { LiveRace } from "./live-race";

/** Tells a racer who is reading a review that there is a rematch. They leave when they choose. */
export function mountRematchOffer(root: HTMLElement): void {
  const { race, now } = pageData<{ race: Race; now: string }>("followed-race");
  const offer = ({ rematch }: Race) => {
    if (!rematch) return;
    const form = find<HTMLFormElement>(root, "form");
    form.action = `/races/${rematch}/`;
    form.hidden = false;
  };
  offer(race);
  if (race.rematch) return;
  const live = new LiveRace(race, now, {
    changed(changed) {
      offer(changed);
      if (changed.rematch) live.close();
    },
    ticked() {},
    connected() {},
    gone() {},
  });
}
