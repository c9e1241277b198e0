/** The server's time, on a device whose own clock may be minutes wrong. */
export class ServerClock {
  /** From `Date.now`, since `performance.now` stops while a phone sleeps. */
  private offset: number;

  /** `now` is when the page was made, which is near enough until the first `correct`. */
  constructor(now: string) {
    this.offset = Date.parse(now) - Date.now();
  }

  /**
   * The server said `now` at some moment between `askedAt` and this one. The clock moves only as
   * far as that demands, so a slow reply cannot spoil what a quick one has shown.
   */
  correct(now: string, askedAt: number): void {
    const said = Date.parse(now);
    this.offset = Math.max(said - Date.now(), Math.min(this.offset, said - askedAt));
  }

  /** In milliseconds, and never less than 0. */
  until(time: string): number {
    return Math.max(0, Date.parse(time) - Date.now() - this.offset);
  }
}
