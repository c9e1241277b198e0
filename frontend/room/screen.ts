import { find, pageData, setChildren } from "../lib/dom";
import { formatNumber, gettext, ngettext, sentences } from "../lib/i18n";
import { animate } from "../lib/motion";
import { currentPlayer, post, type RequestError, withRetries } from "../net/http";
import type { Race, RaceState } from "../race/documents";
import { colourHikers } from "../race/hiker";
import { LiveRace } from "../race/live-race";
import { Mountain } from "../race/mountain";
import { podium } from "../race/podium";
import { clockText, roundText } from "../race/words";
import { showArrivals } from "./arrivals";
import { goToScreen } from "./rematch";
import { Standings } from "./standings";

interface RoomSetup {
  race: Race;
  now: string;
  strong_score: number;
}

const LAST_SECONDS = 10;

/** A race as a whole room sees it. The stylesheet shows the parts that suit `data-state`. */
export class RoomScreen {
  private readonly live: LiveRace;
  private readonly mountain: Mountain;
  private readonly standings: Standings;
  private shownPodium = "";

  constructor(private readonly root: HTMLElement) {
    const { race, now, strong_score } = pageData<RoomSetup>("setup");
    this.mountain = new Mountain(this.part("mountain"), strong_score);
    this.standings = new Standings(this.part("standings"));
    this.live = new LiveRace(
      race,
      now,
      {
        // The scenery and the mountain's height come with the page, and belong to one game.
        changed: (changed) =>
          changed.game === race.game ? this.show(changed) : this.follow(race.id),
        ticked: (seconds) => this.showTime(seconds),
        connected: (connected) => this.say(connected ? "" : gettext("Reconnecting…")),
        gone: () => this.showGone(),
      },
      "?screen",
    );
    this.part("start").onclick = () => this.ask("start");
    this.part("rematch").onclick = () => this.ask("rematch");
    this.part("full-screen").hidden = !document.fullscreenEnabled;
    this.part("full-screen").onclick = () => document.documentElement.requestFullscreen();
    this.show(race);
  }

  private part(name: string): HTMLElement {
    return find(this.root, `.room-${name}`);
  }

  private show(race: Race): void {
    const isHost = race.host === currentPlayer();
    this.root.dataset.state = race.state;
    this.write("title", race.title || (this.part("title").dataset.untitled ?? ""));
    this.write("phase", phaseOf(race));
    this.write("clock-label", race.ends_at ? clockLabel(race.state) : "");
    this.part("start").hidden = !(isHost && race.state === "lobby");
    this.part("rematch").hidden = !(isHost && race.state === "finished");
    if (race.state === "lobby") showArrivals(this.part("arrivals"), race.players);
    this.mountain.show(race.players);
    this.standings.show(race);
    if (race.state === "finished") this.showPodium(race);
    colourHikers(this.root, race.players);
    if (race.rematch) this.follow(race.rematch, gettext("Here comes the rematch…"));
  }

  /** Only when it differs, since it rises afresh each time. */
  private showPodium({ players }: Race): void {
    const fresh = podium(players);
    if (fresh.textContent !== this.shownPodium) setChildren(this.part("podium"), fresh);
    this.shownPodium = fresh.textContent ?? "";
  }

  private showTime(seconds: number | null): void {
    const { state } = this.live.race;
    this.write("time", seconds === null ? "" : clockText(seconds));
    const isUrgent = state === "running" && seconds !== null && seconds <= LAST_SECONDS;
    this.part("clock").classList.toggle("urgent", isUrgent);
    if (state !== "countdown") return;
    this.write("count", seconds ? formatNumber(seconds) : gettext("Go!"));
    animate(this.part("count"), { scale: [1.25, 1] }, { duration: 500 });
  }

  private async ask(action: "start" | "rematch"): Promise<void> {
    const button = this.part(action);
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    const path = `races/${this.live.race.id}/${action}/`;
    // The race itself says what came of it.
    await withRetries(() => post(path)).then(
      () => this.say(""),
      (error: RequestError) => this.say(error.message),
    );
    button.ariaDisabled = null;
  }

  private async follow(id: string, notice = ""): Promise<void> {
    this.close();
    this.say(notice);
    const fresh = await goToScreen(this.root, id);
    if (fresh) new RoomScreen(fresh);
    else this.showGone();
  }

  private showGone(): void {
    this.close();
    this.root.dataset.state = "gone";
    this.write("phase", gettext("This race is no longer here."));
    this.part("start").hidden = this.part("rematch").hidden = true;
    this.say("");
  }

  private close(): void {
    this.live.close();
    this.standings.close();
  }

  private say(text: string): void {
    this.write("notice", text);
  }

  /** A screen reader would repeat text that was written again. */
  private write(part: string, text: string): void {
    const element = this.part(part);
    if (element.textContent !== text) element.textContent = text;
  }
}

function phaseOf(race: Race): string {
  const { state, round, rounds, minutes } = race;
  if (state === "finished") return gettext("Final standings");
  if (state === "between") return gettext("After round %(round)s of %(rounds)s", { round, rounds });
  if (state !== "lobby") return roundText(race);
  if (race.waiting_for_deals) return gettext("The deals are being prepared.");
  const length = ngettext("%(count)s minute", "%(count)s minutes", minutes);
  return sentences(
    ngettext("%(count)s round of %(length)s.", "%(count)s rounds of %(length)s.", rounds, {
      length,
    }),
    race.allows_watching && gettext("Those who finish may watch the others’ cards."),
  );
}

function clockLabel(state: RaceState): string {
  if (state === "running") return gettext("Time left");
  return state === "between" ? gettext("Next round in") : gettext("Starts in");
}
