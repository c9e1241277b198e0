/** What the server's page tells the table. */

import type { Attempt, GameId } from "../net/api";
import type { KindsSetup } from "../panels/deal-kinds";
import type { Target } from "../panels/target";

/** What the attempt's mode allows. */
interface ModeRules {
  /** Any move can be undone, and being stuck does not end the game. */
  free_undo: boolean;
  hints: boolean;
  /** Resigning always asks first, and starting twice gives the same attempt. */
  one_attempt: boolean;
  /** The table deals by itself, and offers "New deal". */
  new_deal: boolean;
}

export interface PlaySetup {
  game: GameId;
  rules: ModeRules;
  attempt: Attempt | null;
  challenge: string | null;
  /** Left out where a best score means nothing. */
  best?: number | null;
  /** Where the table deals by itself. */
  kinds?: KindsSetup | null;
  target?: Target | null;
}
