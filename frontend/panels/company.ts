/** Who else is at the cards, as a board's socket tells it. */

import { type Child, h, setChildren } from "../lib/dom";
import { formatNumber, gettext, ngettext } from "../lib/i18n";

export type Members = Record<"playing" | "paused" | "yet_to_play", string[]>;
export type CompanyMessage = { playing: Record<string, number> } | { members: Members };

const NAMES_SHOWN = 6;

/** Fills each `boards/playing.html` of that challenge. Nobody is told that nobody is there. */
export function showPlaying(challenge: string, count: number): void {
  for (const label of document.querySelectorAll(`[data-playing="${challenge}"]`)) {
    label.textContent = count
      ? ngettext("%(count)s playing now", "%(count)s playing now", count)
      : "";
  }
}

export function playerLink(name: string): HTMLElement {
  return h("a", { href: `/players/${encodeURIComponent(name)}/` }, h("bdi", {}, name));
}

/** The members of a league who have no result yet. */
export class MemberLists {
  readonly root = h("dl", { class: "member-lists", hidden: true });
  /** The lists that the reader has asked to see whole. */
  private readonly opened = new Set<string>();
  private drawn = "";

  show(members: Members | undefined, isClosed: boolean): void {
    const wanted = JSON.stringify([members, isClosed]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    const labels = {
      playing: gettext("Playing now"),
      paused: gettext("Part-way through"),
      yet_to_play: isClosed ? gettext("Did not play") : gettext("Yet to play"),
    };
    const lists = Object.entries(labels).flatMap(([kind, label]) => {
      const names = members?.[kind as keyof Members] ?? [];
      return names.length ? h("div", { "data-kind": kind }, ...this.list(kind, label, names)) : [];
    });
    const focused = this.root.querySelector(":focus")?.textContent;
    setChildren(this.root, ...lists);
    this.root.hidden = !lists.length;
    const controls = [...this.root.querySelectorAll<HTMLElement>("a, button")];
    if (focused) controls.find((each) => each.textContent === focused)?.focus();
  }

  private list(kind: string, label: string, names: string[]): Child[] {
    const isWhole = this.opened.has(kind) || names.length <= NAMES_SHOWN + 1;
    const rest = isWhole ? [] : names.slice(NAMES_SHOWN);
    const showRest = () => {
      this.opened.add(kind);
      const links = rest.map(playerLink);
      more.replaceWith(...links);
      links[0]?.focus();
    };
    const more = h(
      "button",
      { type: "button", onclick: showRest },
      ngettext("%(count)s more", "%(count)s more", rest.length),
    );
    const shown = names.slice(0, names.length - rest.length).map(playerLink);
    return [
      h("dt", {}, label, " ", h("b", {}, formatNumber(names.length))),
      h("dd", {}, ...shown, !isWhole && more),
    ];
  }
}
