import { capital, figure } from "../lib/words";
import type { Hint } from "../net/shapes";
import type { View } from "../rules/view";
import { moveName } from "../table/speech";

export function hintText(view: View, { move, winnable, par }: Hint): string {
  const advice = move ? `${capital(moveName(view, move))}.` : "No move leads anywhere new.";
  if (par !== null) return `${advice} You can still reach ${figure(par)}.`;
  if (winnable === null) return `${advice} The solver cannot tell if this still wins.`;
  return `${advice} ${winnable ? "This can still be won." : "This cannot be won: try undoing."}`;
}
