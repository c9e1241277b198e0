import type { Rules } from "../games/game";
import type { Lesson, Step } from "../games/lesson";
import type { Move, View } from "../rules/view";

/** How far a player has come in a lesson. It never touches the page. */
export class Progress {
  view: View;
  /** How many steps are done. */
  done = 0;
  moves = 0;
  private movesOfStep = 0;

  constructor(
    private readonly rules: Rules,
    private readonly lesson: Lesson,
  ) {
    this.view = lesson.start;
  }

  /** Undefined once the lesson is over. */
  get step(): Step | undefined {
    return this.lesson.steps[this.done];
  }

  get canFinish(): boolean {
    return this.step?.moves.length === 0;
  }

  /** The moves that lead on. Only the way to the finish can have more than one. */
  get wanted(): Move[] {
    if (this.canFinish) return this.rules.finishingLine(this.view);
    return this.step?.moves.slice(this.movesOfStep, this.movesOfStep + 1) ?? [];
  }

  play(move: Move): void {
    const { step } = this;
    const view = this.rules.play(this.view, move);
    this.view = step?.reveals ? this.lesson.turnUp(view, step.reveals) : view;
    this.moves += 1;
    this.movesOfStep += 1;
    if (this.wanted.length) return;
    this.done += 1;
    this.movesOfStep = 0;
  }
}
