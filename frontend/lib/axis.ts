import { range } from "./range";

/** The least of 1, 2, 5, 10, 20 and so on that crosses `span` in at most `steps`. */
export function roundStep(span: number, steps: number): number {
  const least = Math.max(1, span / steps);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** Two or more round numbers, evenly spaced, whose ends enclose all the values. */
export function ticksAround(values: number[]): number[] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const step = roundStep(high - low, 4);
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  return range(steps + 1).map((n) => (first + n) * step);
}

/** Round numbers from 0, none of them past `last`. */
export function ticksUpTo(last: number): number[] {
  const step = roundStep(last, 6);
  return range(Math.floor(last / step) + 1).map((n) => n * step);
}
