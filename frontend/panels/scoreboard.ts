import type { Figure } from "../games/game";
import { h } from "../lib/dom";
import { formatNumber, gettext } from "../lib/i18n";
import { animate } from "../lib/motion";
import type { View } from "../rules/view";

export function scoreFigure(view: View): Figure {
  return { id: "score", label: gettext("Score"), value: view.score, flashes: true };
}

export function stockFigure(view: View): Figure {
  return { id: "stock", label: gettext("Stock"), value: view.stock };
}

/** The figures above the table. */
export class Scoreboard {
  private readonly cells = new Map<string, HTMLElement>();

  constructor(private readonly root: HTMLElement) {}

  show(figures: Figure[]): void {
    for (const { id, label, value, flashes } of figures) {
      const cell = this.cells.get(id) ?? this.addCell(id, label);
      // Such as the best score, before a first game.
      cell.parentElement?.toggleAttribute("hidden", value === null);
      const text = value === null ? "" : formatNumber(value);
      if (cell.textContent === text) continue;
      if (cell.textContent && value && flashes) {
        animate(cell, { scale: [1.25, 1], color: ["#ffc53d", "#fff"] }, { duration: 450 });
      }
      cell.textContent = text;
    }
  }

  private addCell(id: string, label: string): HTMLElement {
    const cell = h("dd", { "data-figure": id });
    this.root.append(h("div", {}, h("dt", {}, label), cell));
    this.cells.set(id, cell);
    return cell;
  }
}
