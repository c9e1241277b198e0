import type { Game } from "../games/game";
import { find, setText } from "../lib/dom";
import { gettext } from "../lib/i18n";
import { currentPlayer } from "../net/http";
import { Announcer } from "../panels/announcer";
import { RECONNECTING } from "../panels/saving";
import { Actions } from "../race/actions";
import { Commentary } from "../race/commentary";
import { conditionsOf, isPresent, isRacing, isUnderWay, showWhen } from "../race/conditions";
import { Course } from "../race/course";
import type { Race, RaceMessage } from "../race/documents";
import { focusOn, isUsable } from "../race/focus";
import { colourHikers } from "../race/hiker";
import { LiveRace } from "../race/live-race";
import { Lobby } from "../race/lobby";
import { followRematch } from "../race/rematch";
import { Results } from "../race/results";
import { Seat } from "../race/seat";
import type { RaceSetup } from "../race/setup";
import { stayAwake } from "../race/stay-awake";
import { Watching } from "../race/watching";
import { clockText, roundText } from "../race/words";
import { holdPageWhile } from "../site/at-rest";
import { ignoreRestOfPress } from "../table/double-press";
import { listenForKeys } from "../table/keyboard";

/** A start that is more seconds away than this does not keep a phone awake. */
const SOON = 600;
const NOTICE_TIME = 10_000;
/** The first of these that is in sight is what the page is about. */
const FOCUS_ORDER = [
  ".cover",
  ".watching",
  ".overlay .panel",
  ".card-table",
  ".race-verdict",
  "h1",
];

/** The page of a race, from its lobby to its podium. It tells each part what the race has become. */
export class RaceScreen {
  private readonly me = currentPlayer();
  private readonly title = document.title;
  private readonly live: LiveRace;
  private readonly notices: Announcer;
  private readonly commentary: Commentary;
  private readonly actions: Actions;
  private readonly lobby: Lobby;
  private readonly seat: Seat;
  private readonly watching: Watching;
  private readonly course: Course;
  private readonly results: Results;
  private seconds: number | null = null;
  private isGone = false;

  constructor(
    private readonly root: HTMLElement,
    game: Game,
    private readonly setup: RaceSetup,
  ) {
    const { deal, ...race } = setup.race;
    this.live = new LiveRace(race, setup.now, {
      changed: (message, before) => this.changed(message, before),
      ticked: (seconds) => this.ticked(seconds),
      connected: (connected) => this.notices.showSaving(connected ? "" : RECONNECTING),
      gone: () => {
        this.isGone = true;
        this.layOut();
        focusOn(find(root, "[data-gone]"));
      },
    });
    // A table that is made out of sight would have no size to deal into.
    this.showConditions();
    this.notices = new Announcer(find(root, ".race-log"), NOTICE_TIME);
    this.commentary = new Commentary(this.notices, game, this.me);
    this.actions = new Actions(root, this.live, this.notices);
    this.lobby = new Lobby(root, setup, this.actions, this.notices);
    this.watching = new Watching(find(root, ".watching"), game, this.live, () => this.layOut());
    this.seat = new Seat(root, game, setup, this.live, this.watching, this.notices);
    this.course = new Course(root, setup, this.actions, this.watching);
    this.results = new Results(root, setup);

    listenForKeys(() => ({
      ...(this.live.race.state === "running" && {
        t: () => this.commentary.sayPosition(this.live.race, this.seconds),
      }),
    }));
    document.addEventListener("visibilitychange", () => this.showConditions());
    holdPageWhile(() => isUnderWay(this.live.race));
    this.draw(setup.race);
    this.arrive();
  }

  private changed(race: RaceMessage, before: Race): void {
    // Only the server can say why: a removal, a new name, or a press in another tab.
    const isOut =
      isPresent(before, this.me) && !isPresent(race, this.me) && !this.actions.isLeaving;
    const isRenamed = race.title !== before.title && !isUnderWay(race);
    if (isOut || isRenamed || race.game !== before.game) {
      this.live.close();
      location.reload();
      return;
    }
    const isNewState = race.state !== before.state || race.round !== before.round;
    if (isNewState) this.seconds = null;
    this.draw(race);
    this.commentary.follow(race, before);
    if (isNewState) this.enterState(race);
    if (race.rematch && !before.rematch && !this.setup.removed) {
      followRematch(race, this.me, this.notices);
    }
  }

  private draw(race: RaceMessage): void {
    this.layOut(() => {
      this.watching.show(race);
      this.showConditions();
      this.lobby.show(race);
      this.course.show(race);
      this.seat.show(race);
      this.results.show(race);
      colourHikers(this.root, race.players);
      const stage = race.state === "finished" ? gettext("Finished") : roundText(race);
      setText(find(this.root, "[data-stage]"), race.state === "lobby" ? gettext("Lobby") : stage);
    });
  }

  /** If a change takes away what had the focus, the focus goes to what the page is now about. */
  private layOut(change = () => {}): void {
    const focused = document.activeElement;
    change();
    this.showConditions();
    if (focused && !(isUsable(focused) && isUsable(document.activeElement))) this.focus();
  }

  private showConditions(): void {
    const conditions = conditionsOf(this.live.race, this.me, this.setup);
    if (this.watching?.rival) conditions.add("watching");
    if (conditions.has("running") && this.seconds === 0) conditions.add("time-up");
    showWhen(this.root, this.isGone ? new Set(["gone"]) : conditions);
    const isSeated = !this.isGone && conditions.has("racing") && conditions.has("under-way");
    this.root.classList.toggle("full-screen", isSeated);
    const isCovered = !conditions.has("running") || conditions.has("time-up");
    find(this.root, ".play-area").inert = isCovered;
    const isNear = conditions.has("lobby") && (this.seconds ?? 0) < SOON;
    stayAwake(isSeated || (!this.isGone && conditions.has("racing") && isNear));
  }

  /** A page that opens on a round is ready for keys, and one that has bad news begins with it. */
  private arrive(): void {
    const { race } = this.live;
    const badNews = this.root.querySelectorAll("[aria-invalid=true], [data-removed]");
    if (race.state !== "lobby" && isRacing(race, this.me)) this.focus();
    else focusOn([...badNews].find(isUsable));
  }

  private async enterState(race: Race): Promise<void> {
    // A question about one round must not be answered in the next, nor a last tap land on a result.
    for (const dialog of this.root.querySelectorAll("dialog")) dialog.close();
    ignoreRestOfPress();
    if (isRacing(race, this.me)) {
      scrollTo(0, 0);
      this.focus();
    }
    if (race.state !== "between" && race.state !== "finished") return;
    this.commentary.sayResult(race, await this.results.lastRound(race));
  }

  private focus(): void {
    focusOn(FOCUS_ORDER.flatMap((place) => [...this.root.querySelectorAll(place)]).find(isUsable));
  }

  private ticked(seconds: number | null): void {
    const { race } = this.live;
    this.commentary.tick(race, seconds, this.seconds);
    this.layOut(() => {
      this.seconds = seconds;
    });
    const time = seconds === null ? "" : clockText(seconds);
    for (const clock of this.root.querySelectorAll("[data-clock]")) setText(clock, time);
    this.course.tick(race, seconds);
    // Someone who waits in another tab can see the start coming.
    document.title = time ? `${time} · ${this.title}` : this.title;
  }
}
