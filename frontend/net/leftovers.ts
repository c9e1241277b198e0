import type { Attempt } from "./api";
import { type LeftMoves, leftByOtherPages, sendLeftMoves } from "./unsent-moves";

/** Sends the moves that other pages have left unsent, and tells of those that are refused. */
export class Leftovers {
  isSending = false;

  constructor(private readonly lost: (explanation: string) => void) {}

  /** Gives the attempt as the last reply had it. */
  async send(left: LeftMoves[]): Promise<Attempt | undefined> {
    let latest: Attempt | undefined;
    for (const moves of left) {
      const { attempt, loss } = await sendLeftMoves(moves);
      if (loss) this.lost(loss);
      latest = attempt ?? latest;
    }
    return latest;
  }

  /** Does nothing if there are none, or if they are already on their way. */
  async sendAll(sent: () => void, exceptAttempt?: string): Promise<void> {
    const left = leftByOtherPages().filter(({ attempt }) => attempt !== exceptAttempt);
    if (this.isSending || !left.length) return;
    this.isSending = true;
    await this.send(left);
    this.isSending = false;
    sent();
  }
}
