import type { Game } from "../games/game";
import { gettext, sentences } from "../lib/i18n";
import type { Advice, Hint } from "../net/api";
import { poll } from "../net/http";
import type { LiveAttempt } from "../net/live-attempt";
import type { View } from "../rules/view";
import type { Table } from "../table/table";
import type { Announcer } from "./announcer";

export const HINT_TIME = 12_000;
/** Longer than a hint is waited for. Its answer, its failure or a move takes the notice away. */
const THINKING_TIME = 600_000;
const THINKING = gettext("Thinking…");

export type HintSource = "coach" | "solver";

/** Asks the server for a hint, and shows it in words and on the table. */
export class Hints {
  /** Only the hint that was asked for last is shown. */
  private asked = 0;

  constructor(
    private readonly table: Table,
    private readonly announcer: Announcer,
  ) {}

  async ask(live: LiveAttempt, source: HintSource): Promise<void> {
    const { table, announcer } = this;
    const asked = ++this.asked;
    announcer.show(THINKING, THINKING_TIME);
    await announcer.showingErrors(async () => {
      await live.untilSaved();
      const { id, seq } = live.attempt;
      const current = () => live.saved && live.attempt.seq === seq && asked === this.asked;
      const reply = await poll<Hint>(`attempts/${id}/hint/`, current, { body: { source } });
      if (asked === this.asked) announcer.clear(THINKING);
      if (!reply?.hint || reply.seq !== seq) return;
      if (reply.hint.move) table.suggest(reply.hint.move);
      const text = source === "coach" ? coachText : peekText;
      announcer.show(text(table.game, live.view, reply.hint), HINT_TIME);
    });
  }
}

function outlook({ winnable, par }: Advice): string {
  if (par !== null) return gettext("You can still reach %(score)s.", { score: par });
  if (winnable === null) return gettext("The solver cannot tell if this can still be won.");
  return winnable ? gettext("This can still be won.") : gettext("This cannot be won: try undoing.");
}

/** The solver's hint, which knows the hidden cards. */
function peekText({ speech }: Game, view: View, advice: Advice): string {
  return sentences(
    gettext("This hint peeks at the hidden cards."),
    advice.move
      ? speech.instruction(view, advice.move)
      : gettext("No move leads to a new position."),
    outlook(advice),
  );
}

function coachText({ speech }: Game, view: View, { move, why }: Advice): string {
  if (!move) return gettext("The coach sees no move that makes progress. Try undoing.");
  return sentences(speech.instruction(view, move), why ?? undefined);
}
