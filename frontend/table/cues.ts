/** What the player hears and feels of their own moves, if they have asked to. */

import { isOn } from "../lib/switches";
import { DRAW, type Move, type View } from "../rules/view";
import { type Note, sound } from "./sound";

/** In semitones. Any of these notes sound well together. */
const PENTATONIC = [0, 2, 4, 7, 9];
const LOWEST_PITCH = 392;
const HIGHEST_STEP = 12;

function pitch(step: number): number {
  const semitones = 12 * Math.floor(step / 5) + (PENTATONIC[step % 5] as number);
  return LOWEST_PITCH * 2 ** (semitones / 12);
}

/** Its notes, and the milliseconds for which it vibrates and rests in turn. */
type Cue = [notes: Note[], pulses: number[]];

const CARD: Note = [null, 0, 0.06];
// biome-ignore format: one cue to a line.
const CUES = {
  card: [[CARD, [220, 0, 0.07]], [10]],
  draw: [[[null, 0, 0.12], [null, 0.07, 0.08]], [16]],
  refusal: [[[233, 0, 0.13], [196, 0.1, 0.2]], [25, 60, 25]],
  win: [[0, 2, 3, 5, 7, 8, 10].map((step, n) => [pitch(step), 0.09 * n, 0.9]), [30, 70, 30, 70, 120]],
} satisfies Record<string, Cue>;

function rising(step: number): Cue {
  return [[CARD, [pitch(Math.min(step, HIGHEST_STEP)), 0, 0.35]], [10]];
}

function give([notes, pulses]: Cue): void {
  if (isOn("sound")) sound(notes);
  if (isOn("vibration")) navigator.vibrate?.(pulses);
}

export function cue(name: keyof typeof CUES): void {
  give(CUES[name]);
}

/** The score that the last move reached, if it scored, and how many scored in a row before it. */
let run: { score: number; step: number } | undefined;

/** Each move that scores sounds a step higher than the last, until one does not. */
export function cueMove(before: View, move: Move, after: View): void {
  const step = run?.score === before.score ? run.step + 1 : 0;
  run = after.score > before.score ? { score: after.score, step } : undefined;
  if (after.status === "won") cue("win");
  else if (run) give(rising(step));
  else cue(move === DRAW ? "draw" : "card");
}

/** Shows the switch for vibration where it can work, and gives a sample when either is turned on. */
export function offerCues(): void {
  // Some desktop browsers have the function, and nothing to shake.
  const vibrates = "vibrate" in navigator && matchMedia("(any-pointer: coarse)").matches;
  const offer = (name: string, works: boolean, sample: () => void) => {
    const box = document.querySelector<HTMLInputElement>(`[data-switch=${name}]`);
    box?.closest("label")?.toggleAttribute("hidden", !works);
    box?.addEventListener("change", () => box.checked && sample());
  };
  offer("sound", "AudioContext" in window, () => sound(CUES.win[0].slice(0, 3)));
  offer("vibration", vibrates, () => navigator.vibrate(CUES.win[1]));
}
