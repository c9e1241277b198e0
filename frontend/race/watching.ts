import type { Game } from "../games/game";
import { find, h, setChildren } from "../lib/dom";
import { gettext } from "../lib/i18n";
import { currentPlayer } from "../net/http";
import { button } from "../panels/button";
import { Scoreboard } from "../panels/scoreboard";
import { ignoreRestOfPress } from "../table/double-press";
import { Table } from "../table/table";
import { racerNamed } from "./conditions";
import type { Race, RaceMessage, Racer } from "./documents";
import type { LiveRace } from "./live-race";
import { nameOf, placed } from "./racers";

/** A rival's cards, in place of the reader's own, once those are played out. */
export class Watching {
  rival?: string;
  private readonly me = currentPlayer();
  private readonly scoreboard: Scoreboard;
  private readonly next: HTMLElement;
  private table?: Table;

  /** `changed` is called when a rival is chosen, or none. */
  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
    private readonly live: LiveRace,
    private readonly changed: () => void,
  ) {
    this.scoreboard = new Scoreboard(find(root, ".scoreboard"));
    const look = { kind: "small quiet" };
    this.next = button(gettext("Next rival"), () => this.step(1), { ...look, icon: "forward" });
    find(root, ".actions").append(
      this.next,
      button(gettext("Stop watching"), () => this.stop(), { ...look, icon: "cross" }),
    );
  }

  /** Those whose cards the reader may see now: first whoever is still playing, from the leader down. */
  rivals(race: Race): Racer[] {
    const own = racerNamed(race, this.me);
    if (!(race.allows_watching && race.state === "running" && own?.done && !own.left)) return [];
    return placed(race.players, "score")
      .flatMap(({ racer }) => (racer === own || racer.left ? [] : racer))
      .sort((a, b) => Number(a.done) - Number(b.done));
  }

  step(places: number): void {
    const rivals = this.rivals(this.live.race);
    const now = rivals.findIndex(({ player }) => player === this.rival);
    const next = rivals[(now + places) % rivals.length];
    if (next) this.watch(next);
  }

  watch(racer: Racer): void {
    if (racer.player === this.rival) return;
    this.rival = racer.player;
    this.live.watch(racer.player);
    setChildren(find(this.root, ".racer-name"), ...nameOf(racer));
    this.changed();
    // The last rival's cards must not stand under the new one's name.
    const { faceDown } = this.game.rules;
    const cards = h("div", { class: "card-table" });
    this.table?.root.remove();
    this.root.append(cards);
    this.table = new Table(cards, this.game, faceDown, false);
    this.scoreboard.show(this.game.scoring.figures(faceDown, null));
    if (!this.root.contains(document.activeElement)) this.root.focus();
  }

  show(race: RaceMessage): void {
    const rivals = this.rivals(race);
    this.next.hidden = rivals.length < 2;
    if (!rivals.some(({ player }) => player === this.rival)) this.stop();
    const { watched } = race;
    if (!this.table || !watched || watched.player !== this.rival) return;
    if (JSON.stringify(watched.view) !== JSON.stringify(this.table.view)) {
      this.table.show(watched.view);
    }
    this.scoreboard.show(this.game.scoring.figures(watched.view, null));
  }

  private stop(): void {
    if (!this.rival) return;
    this.rival = undefined;
    this.live.watch(null);
    this.table?.root.remove();
    this.table = undefined;
    ignoreRestOfPress();
    this.changed();
  }
}
