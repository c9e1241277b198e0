/** The template holds every state's words, and says with `data-when` when each part shows. */

import type { Race, Racer } from "./documents";
import type { RaceSetup } from "./setup";

export function racerNamed(race: Race, name: string): Racer | undefined {
  return race.players.find(({ player }) => player === name);
}

export function isRacing(race: Race, name: string): boolean {
  return racerNamed(race, name)?.left === false;
}

/** A host can be in a race without playing. */
export function isPresent(race: Race, name: string): boolean {
  return isRacing(race, name) || race.host === name;
}

export function isUnderWay({ state }: Race): boolean {
  return state !== "lobby" && state !== "finished";
}

export function conditionsOf(race: Race, me: string, setup: RaceSetup): Set<string> {
  const racing = isRacing(race, me);
  const present = isPresent(race, me);
  const isOpen = !present && !setup.removed && race.state !== "finished";
  const isFull = race.players.length >= setup.most_racers && !racerNamed(race, me);
  const conditions = {
    [race.state]: true,
    "under-way": isUnderWay(race),
    racing,
    present,
    host: race.host === me,
    "host-away": race.host_away,
    "may-join": isOpen && !isFull,
    full: isOpen && isFull,
    removed: setup.removed,
    bots: race.players.some(({ bot }) => bot),
    "several-rounds": race.rounds > 1,
    "allows-watching": race.allows_watching,
    timed: race.ends_at !== null,
    "waiting-for-deals": race.waiting_for_deals,
    rematch: race.rematch !== null,
  };
  return new Set(Object.entries(conditions).flatMap(([name, holds]) => (holds ? name : [])));
}

/** A part shows if all its words hold, and `!word` holds if the word does not. Styles see them too. */
export function showWhen(root: HTMLElement, conditions: Set<string>): void {
  const now = [...conditions].join(" ");
  if (now === root.dataset.race) return;
  root.dataset.race = now;
  const holds = (word: string) => conditions.has(word.replace("!", "")) !== word.startsWith("!");
  for (const part of root.querySelectorAll<HTMLElement>("[data-when]")) {
    part.hidden = !part.dataset.when?.split(" ").every(holds);
  }
}
