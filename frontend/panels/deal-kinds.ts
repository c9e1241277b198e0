import { find } from "../lib/dom";
import { readSetting, saveSetting } from "../lib/storage";
import { backoff, sleep } from "../lib/time";
import type { Attempt } from "../net/api";
import { RequestError } from "../net/http";
import { ignoreRestOfPress } from "../table/double-press";

type Kind = NonNullable<Attempt["deal"]>;

export interface KindsSetup {
  /** By the page's address. */
  asked: Kind | null;
  bests: Record<Kind, number | null>;
}

const SETTING = "deal";
/** About two minutes. Each request counts towards the day's limit of new deals. */
const MOST_RETRIES = 20;

/** Which kind of deal is on the table, and which the player wants next. */
export class DealKinds {
  private wanted: Kind;
  private shown?: Kind;

  constructor(
    private readonly root: HTMLElement,
    private readonly setup: KindsSetup,
    { newDeal, focusTable }: Record<"newDeal" | "focusTable", () => void>,
  ) {
    const dialog = find<HTMLDialogElement>(root, "#deal-kinds");
    const kind = setup.asked ?? readSetting(SETTING) ?? "";
    this.wanted = Object.hasOwn(setup.bests, kind) ? (kind as Kind) : "any";
    // Or a reload would ask again.
    if (setup.asked) history.replaceState(null, "", location.pathname);
    find(root, ".deal-kind").addEventListener("click", ({ detail }) => {
      // As in the toolbar, a click leaves the focus on the table.
      if (detail) focusTable();
      for (const option of dialog.querySelectorAll<HTMLButtonElement>("[value]")) {
        option.autofocus = option.value === this.wanted;
        option.ariaCurrent = String(option.autofocus);
      }
      dialog.showModal();
      ignoreRestOfPress();
    });
    dialog.onsubmit = ({ submitter }) => {
      dialog.close();
      const { value } = submitter as HTMLButtonElement;
      if (!value) return;
      this.wanted = value as Kind;
      saveSetting(SETTING, value);
      newDeal();
    };
  }

  /** The address asks for another kind than this attempt's. */
  isUnwanted({ deal }: Attempt): boolean {
    return (this.setup.asked ?? deal) !== deal;
  }

  /** Each kind has its own best score. Takes that of the last deal, and gives that of this one. */
  show(attempt: Attempt, best: number | null = null): number | null {
    if (this.shown) this.setup.bests[this.shown] = best;
    this.shown = attempt.deal ?? "any";
    for (const label of this.root.querySelectorAll<HTMLElement>(".deal-kind [data-deal]"))
      label.hidden = label.dataset.deal !== this.shown;
    return this.setup.bests[this.shown];
  }

  /** While there is none of the wanted kind, this says why, asks again, and offers any deal. */
  async deal(ask: (kind: { deal: Kind }) => Promise<Attempt>): Promise<Attempt> {
    const dialog = find<HTMLDialogElement>(this.root, "#no-deal");
    // A link that the player declines changes nothing on the device.
    if (this.setup.asked) saveSetting(SETTING, this.wanted);
    dialog.returnValue = "";
    const closed = new Promise((resolve) => {
      dialog.onclose = resolve;
    });
    try {
      for (let failures = 0; ; failures++) {
        try {
          return await ask({ deal: this.wanted });
        } catch (error) {
          if (this.wanted === "any" || !(error instanceof RequestError)) throw error;
          const { code, message } = error.refusal.error;
          if (code !== "unavailable" && code !== "rate_limited") throw error;
          const retries = code === "unavailable" && failures < MOST_RETRIES;
          find(dialog, "[data-reason]").textContent = message;
          find(dialog, "[data-retrying]").hidden = !retries;
          if (!failures) dialog.showModal();
          await (retries ? Promise.race([closed, sleep(500 + backoff(failures))]) : closed);
          if (dialog.returnValue) return await ask({ deal: "any" });
          // Under a code that nothing retries.
          if (!dialog.open) throw new RequestError({ error: { code: "closed", message } });
        }
      }
    } finally {
      dialog.close();
    }
  }
}
