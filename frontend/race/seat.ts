import type { Game } from "../games/game";
import { h, setText } from "../lib/dom";
import { formatList, gettext, ngettext, sentences } from "../lib/i18n";
import { sleep } from "../lib/time";
import type { Attempt } from "../net/api";
import { currentPlayer, get } from "../net/http";
import type { Announcer } from "../panels/announcer";
import { button } from "../panels/button";
import { detailRow } from "../panels/details";
import { emphasise, HEADINGS } from "../panels/ending";
import { PlayScreen } from "../screens/play";
import { isRacing } from "./conditions";
import type { Race, RaceMessage, Racer } from "./documents";
import { isUsable } from "./focus";
import type { LiveRace } from "./live-race";
import type { RaceSetup } from "./setup";
import type { Watching } from "./watching";

/** How long the socket has to bring the cards, before they are asked for. */
const DEAL_PATIENCE = 1_000;
const MOST_NAMED = 3;

/** The reader's own table, which gets a new attempt in each round. */
export class Seat {
  private readonly me = currentPlayer();
  private readonly screen: PlayScreen;
  private readonly waiting = h("p", { class: "muted" });
  private readonly watch: HTMLElement;
  /** The round whose cards are on the table, or 0. */
  private dealt: number;
  private awaitsCards = false;
  private hasEnded = false;

  constructor(
    root: HTMLElement,
    private readonly game: Game,
    { race, rules }: RaceSetup,
    private readonly live: LiveRace,
    private readonly watching: Watching,
    notices: Announcer,
  ) {
    this.dealt = race.deal ? race.round : 0;
    this.watch = button(gettext("Watch the others"), () => watching.step(1), {
      kind: "primary",
      icon: "peek",
    });
    this.screen = new PlayScreen(
      root,
      game,
      { game: race.game, rules, attempt: race.deal ?? null, challenge: null },
      {
        endingPanel: (attempt, say) => this.endingPanel(attempt, say),
        isInUse: () => isUsable(root.querySelector(".card-table")),
        lost: (explanation) => notices.show(explanation),
      },
    );
  }

  show(race: RaceMessage): void {
    if (this.dealt && this.dealt !== race.round) {
      this.dealt = 0;
      this.screen.clear();
    }
    if (race.deal) this.deal(race, race.deal);
    else if (this.lacksCards(race)) this.awaitCards();
    // The round's clock, or another tab, may have ended the game.
    const hasEnded = race.players.some(({ player, done }) => player === this.me && done);
    if (hasEnded && !this.hasEnded) this.screen.catchUp();
    this.hasEnded = hasEnded;

    const playing = race.players.filter(({ player, done, left }) => {
      return player !== this.me && !done && !left;
    });
    setText(this.waiting, waitingText(playing));
    this.watch.hidden = !this.watching.rivals(race).length;
  }

  private deal({ round }: Race, attempt: Attempt): void {
    this.dealt = round;
    this.screen.deal(attempt);
  }

  private lacksCards(race = this.live.race): boolean {
    return race.state === "running" && isRacing(race, this.me) && this.dealt !== race.round;
  }

  /** For a network that lets no socket through. */
  private async awaitCards(): Promise<void> {
    if (this.awaitsCards) return;
    this.awaitsCards = true;
    for (await sleep(DEAL_PATIENCE); this.lacksCards(); await sleep(DEAL_PATIENCE)) {
      await this.fetchCards().catch(() => {});
    }
    this.awaitsCards = false;
  }

  private async fetchCards(): Promise<void> {
    const race = await get<Race>(`races/${this.live.race.id}/`);
    const attempt = race.attempt && (await get<Attempt>(`attempts/${race.attempt}/`));
    if (attempt && race.round === this.live.race.round) this.deal(race, attempt);
  }

  /** The rank and the review wait for the round's end. */
  private endingPanel({ view, moves, ending }: Attempt, say: (text: string) => void): HTMLElement {
    const { scoring } = this.game;
    const heading = ending === "won" ? scoring.winHeading : HEADINGS[ending];
    const score = scoring.finalScore(view);
    say(gettext("%(score)s. %(heading)s", { score, heading }));
    return h(
      "section",
      { class: "panel ending", tabindex: -1, "aria-labelledby": "ending-heading" },
      h("h2", { id: "ending-heading" }, heading),
      h("p", { class: "final-score" }, ...emphasise(score, view.score)),
      h("dl", { class: "itemised" }, ...scoring.details(view, moves).map(detailRow)),
      this.waiting,
      h("div", { class: "cluster" }, this.watch),
    );
  }
}

/** On a phone the standings are out of sight, so the last few people are named. */
function waitingText(playing: Racer[]): string {
  const count = playing.length;
  if (!count) return gettext("Everyone has finished.");
  const people = playing.flatMap(({ player, bot }) => (bot ? [] : player));
  return sentences(
    ngettext("%(count)s rival is still playing.", "%(count)s rivals are still playing.", count),
    people.length > 0 &&
      people.length <= MOST_NAMED &&
      gettext("The round waits for %(players)s.", { players: formatList(people) }),
  );
}
