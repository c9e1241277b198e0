import type { Move } from "../rules/view";
import type { PileId } from "./layout";

/** Where the controls send what the player asks for. */
export interface ControlsListener {
  /** False before a game starts and after it ends. */
  active(): boolean;
  play(move: Move): void;
  say(text: string): void;
  refuse(reason: string): void;
}

/** One game's way of turning presses on piles into moves. */
export interface Controls {
  /** `clientY` is given for a tap or click, and not for a key. */
  press(pile: PileId, clientY?: number): void;
  /** Keys of this game's own, by `KeyboardEvent.key` in lower case. */
  readonly keys: Record<string, () => void>;
  /** Whether Space draws even when a pile has the focus. Enter presses the pile in any case. */
  readonly spaceAlwaysDraws: boolean;
  /** The table shows a new view. */
  refresh(): void;
}
