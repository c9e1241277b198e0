import { h } from "../lib/dom";
import { gettext, ngettext, pgettext } from "../lib/i18n";
import { type IconName, icon } from "../lib/icons";
import type { Keys } from "../table/keyboard";

const STEP_TIME = 750;
const PLAY = pgettext("start a replay", "Play");

export function positionText(at: number, moves: number): string {
  return ngettext("After %(at)s of %(count)s move", "After %(at)s of %(count)s moves", moves, {
    at,
  });
}

/** Step, scrub and play through positions 0 to `length`. */
export class Playback {
  at = 0;
  readonly keys: Keys = {
    arrowleft: () => this.seek(this.at - 1),
    arrowright: () => this.seek(this.at + 1),
    " ": () => this.toggle(),
  };
  readonly slider = h("input", { type: "range", min: 0, "aria-label": gettext("Position") });
  private readonly playButton = this.control("play", PLAY, () => this.toggle());
  private length = 0;
  private timer?: ReturnType<typeof setInterval>;

  constructor(
    root: HTMLElement,
    private readonly show: (at: number) => void,
  ) {
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.playButton.classList.replace("quiet", "gold");
    root.append(
      this.control("first", gettext("To the start"), () => this.seek(0)),
      this.control("back", gettext("Previous move"), () => this.seek(this.at - 1)),
      this.playButton,
      this.control("forward", gettext("Next move"), () => this.seek(this.at + 1)),
      this.control("last", gettext("To the end"), () => this.seek(this.length)),
      this.slider,
    );
  }

  load(length: number, at = 0): void {
    this.length = length;
    this.slider.max = String(length);
    this.seek(at);
  }

  seek(at: number): void {
    this.setPlaying(false);
    this.go(at);
  }

  private go(at: number): void {
    this.at = Math.max(0, Math.min(at, this.length));
    this.slider.value = String(this.at);
    this.slider.ariaValueText = positionText(this.at, this.length);
    this.show(this.at);
    if (this.at === this.length) this.setPlaying(false);
  }

  private toggle(): void {
    this.setPlaying(this.timer === undefined);
    if (this.timer !== undefined) this.go(this.at === this.length ? 0 : this.at + 1);
  }

  private setPlaying(playing: boolean): void {
    clearInterval(this.timer);
    this.timer = playing ? setInterval(() => this.go(this.at + 1), STEP_TIME) : undefined;
    this.playButton.ariaLabel = playing ? gettext("Pause") : PLAY;
    this.playButton.replaceChildren(icon(playing ? "pause" : "play"));
  }

  private control(name: IconName, label: string, onclick: () => void): HTMLElement {
    return h(
      "button",
      { type: "button", class: "round quiet", "aria-label": label, onclick },
      icon(name),
    );
  }
}
