import { copyText } from "../lib/clipboard";
import { arrange, find, h, mountAll, setChildren, setText } from "../lib/dom";
import { gettext, ngettext, pgettext } from "../lib/i18n";
import { currentPlayer } from "../net/http";
import type { Announcer } from "../panels/announcer";
import { button } from "../panels/button";
import type { Actions } from "./actions";
import type { Race, Racer, Strength } from "./documents";
import { hiker } from "./hiker";
import { scrollIfLong } from "./long-list";
import { nameOf } from "./racers";
import { rowButton } from "./row-button";
import { mountSettings } from "./settings";
import type { RaceSetup } from "./setup";
import { termsOf } from "./terms";

/** Before the start: the invitation, who is here, and what the host has chosen. */
export class Lobby {
  private readonly me = currentPlayer();
  private readonly rows = new Map<string, HTMLElement>();
  private race: Race;
  private terms = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly setup: RaceSetup,
    private readonly actions: Actions,
    private readonly notices: Announcer,
  ) {
    this.race = setup.race;
    mountSettings(root, () => this.race, actions);
    mountInvitation(find(root, ".invitation"), notices);
    mountAll("[data-bot]", (toggle) =>
      toggle.addEventListener("click", () =>
        actions.setBot(toggle.dataset.bot as Strength, toggle.ariaPressed !== "true"),
      ),
    );
  }

  show(race: Race): void {
    this.race = race;
    this.showTerms(race);
    if (race.state !== "lobby") return;
    for (const toggle of this.root.querySelectorAll<HTMLElement>("[data-bot]")) {
      toggle.ariaPressed = String(race.players.some(({ bot }) => bot === toggle.dataset.bot));
    }
    setText(
      find(this.root, "[data-waiting-for-host]"),
      race.host
        ? gettext("Waiting for %(host)s to start the race.", { host: race.host })
        : gettext("Waiting for the host to start the race."),
    );
    const count = race.players.length;
    setText(
      find(this.root, "#roster-heading"),
      ngettext("%(count)s player", "%(count)s players", count),
    );
    arrange(
      scrollIfLong(find(this.root, ".roster"), count),
      race.players.map((racer) => this.row(racer, race)),
    );
  }

  /** They stay on show during the race, for a latecomer who never saw the lobby. */
  private showTerms(race: Race): void {
    const terms = termsOf(race, this.setup.leagues);
    const text = terms.join(" ");
    if (text === this.terms) return;
    const news = terms.filter((term) => !this.terms.includes(term)).join(" ");
    if (this.terms && news) this.notices.say(news);
    this.terms = text;
    for (const list of this.root.querySelectorAll(".terms")) {
      setChildren(list, ...terms.map((term) => h("li", {}, term)));
    }
  }

  private row(racer: Racer, { host }: Race): HTMLElement {
    const { player } = racer;
    const row =
      this.rows.get(player) ??
      h(
        "li",
        { class: player === this.me && "me" },
        hiker(player, this.me),
        h("span", { class: "racer-name" }, ...nameOf(racer)),
        h("span", { class: "badge warning host" }, pgettext("of a race", "Host")),
        rowButton("cross", gettext("Remove %(player)s", { player }), () =>
          this.actions.remove(racer),
        ),
      );
    this.rows.set(player, row);
    find(row, ".host").hidden = player !== host;
    find(row, "button").hidden = host !== this.me || player === host;
    return row;
  }
}

function mountInvitation(root: HTMLElement, notices: Announcer): void {
  const link = find(root, "[data-link]");
  const copy = button(gettext("Copy the link"), copyLink, { icon: "copy", kind: "small" });

  async function copyLink(): Promise<void> {
    const outcome = (await copyText(link)) ? gettext("Copied") : gettext("Selected: now copy it");
    copy.lastElementChild?.replaceChildren(outcome);
    notices.say(outcome);
  }

  // Closing the sheet rejects, and needs no answer.
  const share = () => navigator.share({ url: link.textContent ?? "" }).catch(() => {});
  find(root, ".cluster").prepend(
    copy,
    "share" in navigator ? button(gettext("Share"), share, { icon: "share", kind: "small" }) : "",
  );
}
