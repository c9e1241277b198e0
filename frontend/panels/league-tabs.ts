/** The tabs that narrow a page's boards to one of the player's leagues. All show the same one. */

import { h, setChildren } from "../lib/dom";
import { gettext } from "../lib/i18n";
import { readSetting, saveSetting } from "../lib/storage";

export interface League {
  id: string;
  name: string;
}

/** How many pixels of its neighbours show beside the tab in view. */
const PEEK = 20;

const listeners = new Set<() => void>();
let leagues: League[] = [];
let chosenId: string | null | undefined;
let panels = 0;

function settingKey(): string {
  return `league of ${document.body.dataset.player}`;
}

/** None for Everyone. */
export function chosenLeague(): League | undefined {
  chosenId ??= readSetting(settingKey());
  return leagues.find(({ id }) => id === chosenId);
}

export function hasLeagues(): boolean {
  return leagues.length > 0;
}

export function setLeagues(latest: League[]): void {
  if (JSON.stringify(latest) === JSON.stringify(leagues)) return;
  leagues = latest;
  tellListeners();
}

/** The player is no longer in it. */
export function dropLeague(league: League): void {
  setLeagues(leagues.filter(({ id }) => id !== league.id));
}

function choose(id: string): void {
  chosenId = id;
  saveSetting(settingKey(), id);
  tellListeners();
}

function tellListeners(): void {
  for (const listener of [...listeners]) listener();
}

/** It is hidden from a player who has no league. */
export class LeagueTabs {
  readonly root = h("div", {
    class: "tabs league-tabs",
    role: "tablist",
    "aria-label": gettext("Whose results"),
  });
  private readonly tabs = new Map<string, HTMLElement>();
  // The tab in view is brought into sight once the row has a size, and whenever that changes.
  private readonly sizes = new ResizeObserver(() => this.reveal());
  private readonly listener = () => {
    this.draw();
    this.changed();
  };

  constructor(
    private readonly panel: HTMLElement,
    private readonly changed: () => void,
  ) {
    panel.id = `league-panel-${++panels}`;
    this.root.addEventListener("keydown", (event) => this.step(event));
    this.sizes.observe(this.root);
    listeners.add(this.listener);
    this.draw();
  }

  close(): void {
    listeners.delete(this.listener);
    this.sizes.disconnect();
  }

  private get selected(): HTMLElement | undefined {
    return this.tabs.get(chosenLeague()?.id ?? "");
  }

  private draw(): void {
    const { root, panel } = this;
    const all = hasLeagues() ? [{ id: "", name: gettext("Everyone") }, ...leagues] : [];
    if (String(all.map(({ id }) => id)) !== String([...this.tabs.keys()])) {
      const hadFocus = root.contains(document.activeElement);
      this.tabs.clear();
      for (const league of all) this.tabs.set(league.id, this.tab(league));
      setChildren(root, ...this.tabs.values());
      if (hadFocus) this.selected?.focus();
    }
    for (const tab of this.tabs.values()) {
      tab.ariaSelected = String(tab === this.selected);
      tab.tabIndex = tab === this.selected ? 0 : -1;
    }
    root.hidden = !hasLeagues();
    panel.role = hasLeagues() ? "tabpanel" : null;
    panel.ariaLabel = this.selected?.textContent ?? null;
    this.reveal();
  }

  private tab({ id, name }: League): HTMLElement {
    const attributes = { type: "button", role: "tab", title: name, "aria-controls": this.panel.id };
    return h("button", { ...attributes, onclick: () => choose(id) }, h("bdi", {}, name));
  }

  /** As little as will do, so that a second tap meets the same tab. The page itself stays still. */
  private reveal(): void {
    const { root, selected } = this;
    const everyone = this.tabs.get("");
    if (!selected || !everyone || selected === everyone) return;
    const atLeft = selected.offsetLeft - everyone.offsetWidth - PEEK;
    const atRight = selected.offsetLeft + selected.offsetWidth + PEEK - root.clientWidth;
    root.scrollLeft = Math.min(Math.max(root.scrollLeft, atRight), atLeft);
  }

  private step(event: KeyboardEvent): void {
    const tabs = [...this.tabs.values()];
    const at = tabs.indexOf(event.target as HTMLElement);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // At the table, the arrows would go from pile to pile.
    event.stopPropagation();
    const tab = tabs.at(to % tabs.length);
    tab?.focus({ preventScroll: true });
    tab?.click();
  }
}
