import type { Game } from "../games/game";
import { formatList, formatNumber, formatOrdinal, gettext, ngettext, sentences } from "../lib/i18n";
import type { Announcer } from "../panels/announcer";
import { isRacing } from "./conditions";
import type { Race, Round } from "./documents";
import { placed } from "./racers";
import { clockText, roundText } from "./words";

const MINUTE = 60;
const LAST_SECONDS = 10;
const COUNTED_ALOUD = 3;
/** However many people come and go in a lobby, it is spoken of at most this often. */
const ARRIVALS_TIME = 8_000;
const MOST_WINNERS_NAMED = 3;

/** What a screen reader hears of a race. It says nothing of rivals' moves unless it is asked. */
export class Commentary {
  /** The round and state whose beginning has been told. */
  private told = "";
  private arrivals?: ReturnType<typeof setTimeout>;
  private latest?: Race;

  constructor(
    private readonly notices: Announcer,
    private readonly game: Game,
    private readonly me: string,
  ) {}

  follow(race: Race, before: Race): void {
    this.latest = race;
    if (race.host === this.me && before.host !== this.me) {
      this.notices.say(gettext("You are now the host."));
    }
    if (race.state === "lobby" && race.players.length !== before.players.length && !this.arrivals) {
      this.sayArrivals(before.players.length);
    }
  }

  /** `before` is the last figure in the same state, which a sleep or a slow link can leave behind. */
  tick(race: Race, seconds: number | null, before: number | null): void {
    if (!seconds) return;
    const stage = `${race.round} ${race.state}`;
    const passes = (mark: number) => before !== null && before > mark && seconds <= mark;
    if (race.state === "lobby") {
      if (passes(MINUTE)) this.notices.say(gettext("The race starts within a minute."));
    } else if (race.state === "between") {
      return;
    } else if (stage !== this.told) {
      this.notices.say(sentences(`${roundText(race)}.`, opening(race, seconds)));
    } else if (race.state === "countdown") {
      if (seconds <= COUNTED_ALOUD) this.notices.say(formatNumber(seconds));
    } else if (passes(MINUTE) || passes(LAST_SECONDS)) {
      // A tick that comes a little late is still that of the last minute.
      this.notices.say(timeLeft(seconds > MINUTE - LAST_SECONDS ? MINUTE : seconds));
    }
    this.told = stage;
  }

  sayPosition(race: Race, seconds: number | null): void {
    const place = placed(race.players, "score").find(({ racer }) => racer.player === this.me);
    this.notices.show(
      sentences(
        timeLeft(seconds ?? 0),
        place && gettext("You are %(rank)s of %(total)s.", among(place.rank, race.players.length)),
      ),
    );
  }

  sayResult(race: Race, round?: Round): void {
    const own = round?.results.find(({ player }) => player === this.me);
    const total = round?.results.length ?? 0;
    const view = { ...this.game.rules.faceDown, score: own?.score ?? 0 };
    this.notices.say(
      sentences(
        gettext("Round %(round)s is over.", { round: race.round }),
        own &&
          gettext("You came %(rank)s of %(total)s, with %(score)s.", {
            ...among(own.rank, total),
            score: this.game.scoring.finalScore(view),
          }),
        race.state === "finished" ? verdictText(race, this.me) : standingText(race, this.me),
        race.state === "between" && isRacing(race, this.me) && gettext("The next round follows."),
      ),
    );
  }

  private sayArrivals(known: number): void {
    this.arrivals = undefined;
    const count = this.latest?.players.length ?? known;
    if (this.latest?.state !== "lobby" || count === known) return;
    this.notices.say(ngettext("%(count)s player is here.", "%(count)s players are here.", count));
    this.arrivals = setTimeout(() => this.sayArrivals(count), ARRIVALS_TIME);
  }
}

function among(rank: number, total: number): { rank: string; total: number } {
  return { rank: formatOrdinal(rank), total };
}

function opening({ state, minutes }: Race, seconds: number): string {
  if (state === "countdown") {
    return ngettext("It starts in %(count)s second.", "It starts in %(count)s seconds.", seconds);
  }
  return minutes * MINUTE - seconds > LAST_SECONDS
    ? timeLeft(seconds)
    : ngettext("Go! It lasts %(count)s minute.", "Go! It lasts %(count)s minutes.", minutes);
}

function timeLeft(seconds: number): string {
  if (seconds > MINUTE) return gettext("Time left: %(clock)s.", { clock: clockText(seconds) });
  return seconds === MINUTE
    ? gettext("One minute left.")
    : ngettext("%(count)s second left.", "%(count)s seconds left.", seconds);
}

/** How a finished race came out, for this reader. */
export function verdictText(race: Race, me: string): string {
  const winners = placed(race.players, "points")
    .filter(({ racer, rank }) => rank === 1 && racer.points > 0)
    .map(({ racer }) => racer.player);
  const hasWon = winners.length === 1 && winners[0] === me;
  return sentences(hasWon ? gettext("You won!") : winnersText(winners), standingText(race, me));
}

function winnersText(winners: string[]): string {
  const count = winners.length;
  if (!count) return gettext("The race has no winner.");
  if (count === 1) return gettext("The winner is %(player)s.", { player: formatList(winners) });
  return count > MOST_WINNERS_NAMED
    ? ngettext("%(count)s player shares the win.", "%(count)s players share the win.", count)
    : gettext("The win is shared: %(players)s.", { players: formatList(winners) });
}

/** The reader's place over all the rounds so far, if they have one. */
export function standingText(race: Race, me: string): string | undefined {
  const place = placed(race.players, "points").find(({ racer }) => racer.player === me);
  if (!place?.racer.points) return undefined;
  const figures = among(place.rank, race.players.length);
  return race.state === "finished"
    ? gettext("You finished %(rank)s of %(total)s.", figures)
    : gettext("Overall you are %(rank)s of %(total)s.", figures);
}
