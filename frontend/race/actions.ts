import { find } from "../lib/dom";
import { gettext } from "../lib/i18n";
import { sleep } from "../lib/time";
import { post, RequestError, withRetries } from "../net/http";
import type { Announcer } from "../panels/announcer";
import { enable } from "../panels/button";
import { ignoreRestOfPress } from "../table/double-press";
import type { Race, Racer, Strength } from "./documents";
import type { LiveRace } from "./live-race";

const START_RETRY_TIME = 2_000;

/** What the reader can ask of a race. A button with `data-act` does the action that it names. */
export class Actions {
  isLeaving = false;
  private wantsStart = false;
  /** Each change of bots is worked out from the race that the last one left. */
  private botChanges: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly root: HTMLElement,
    private readonly live: LiveRace,
    private readonly notices: Announcer,
  ) {
    const actions: Record<string, () => unknown> = {
      start: () => this.start(),
      "stop-waiting": () => this.stopWaiting(),
      "only-host": () => this.setHostPlays(false),
      "play-too": () => this.setHostPlays(true),
      "take-over": () => this.send("host"),
      leave: () => this.confirm(find(root, "#leave"), () => this.leave()),
      rematch: () => this.rematch(),
    };
    for (const button of root.querySelectorAll<HTMLElement>("[data-act]")) {
      button.addEventListener("click", async () => {
        if (button.ariaDisabled === "true") return;
        enable(button, false);
        await this.showingErrors(async () => actions[button.dataset.act ?? ""]?.());
        enable(button, true);
      });
    }
  }

  /** Every one of these requests does the same if it arrives twice, so it is safe to repeat. */
  async send(action: string, body?: object): Promise<void> {
    this.live.accept(await withRetries(() => this.post(action, body)));
  }

  /** A race has at most one bot of each strength. */
  setBot(strength: Strength, isWanted: boolean): void {
    // A second press would undo this one, or find that another row has slid under it.
    ignoreRestOfPress();
    const send = () => {
      const others = this.live.race.players.flatMap(({ bot }) =>
        bot && bot !== strength ? bot : [],
      );
      return this.send("settings", { bots: isWanted ? [...others, strength] : others });
    };
    this.botChanges = this.botChanges.then(() => this.showingErrors(send));
  }

  remove({ player, bot }: Racer): void {
    if (bot && this.live.race.state === "lobby") {
      this.setBot(bot, false);
      return;
    }
    const dialog = find<HTMLDialogElement>(this.root, "#remove");
    find(dialog, "h2").textContent = gettext("Remove %(player)s from the race?", { player });
    this.confirm(dialog, () => this.send("remove", { player }));
  }

  private post(action: string, body?: object): Promise<Race> {
    return post(`races/${this.live.race.id}/${action}/`, body);
  }

  /** The server cannot start a race until it has proved its deals, so this keeps asking. */
  private async start(): Promise<void> {
    const waiting = find(this.root, "[data-starting]");
    this.wantsStart = true;
    try {
      while (this.wantsStart && this.live.race.state === "lobby") {
        const reply = await this.post("start").catch((error: RequestError) => error);
        if (!(reply instanceof RequestError)) return this.live.accept(reply);
        if (reply.refusal.error.code !== "unavailable") throw reply;
        if (waiting.hidden && this.wantsStart) {
          waiting.hidden = false;
          this.notices.say(find(waiting, "span").textContent ?? "");
        }
        await sleep(START_RETRY_TIME);
      }
    } finally {
      if (waiting.contains(document.activeElement)) this.stopWaiting();
      waiting.hidden = true;
    }
  }

  private setHostPlays(plays: boolean): Promise<void> {
    // The other of the two buttons takes this one's place.
    ignoreRestOfPress();
    return this.send("settings", { host_plays: plays });
  }

  private stopWaiting(): void {
    this.wantsStart = false;
    find(this.root, "[data-act=start]").focus();
    find(this.root, "[data-starting]").hidden = true;
  }

  private async leave(): Promise<void> {
    this.isLeaving = true;
    try {
      await withRetries(() => this.post("leave"));
    } catch (error) {
      this.isLeaving = false;
      throw error;
    }
    this.live.close();
    location.assign("/races/");
  }

  /** Every other open page hears of the new race on its socket, and follows. */
  private async rematch(): Promise<void> {
    const { id } = await withRetries(() => this.post("rematch"));
    this.live.close();
    location.assign(`/races/${id}/`);
  }

  private confirm(dialog: HTMLDialogElement, act: () => Promise<void>): void {
    dialog.onsubmit = ({ submitter }) => {
      if (submitter?.matches("[value=yes]")) this.showingErrors(act);
    };
    dialog.showModal();
    ignoreRestOfPress();
  }

  private async showingErrors(request: () => Promise<unknown>): Promise<void> {
    this.notices.clear();
    try {
      await request();
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.notices.show(error.message);
    }
  }
}
