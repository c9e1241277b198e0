import { h } from "../lib/dom";
import { animate } from "../lib/motion";
import { figure } from "../lib/words";
import type { View } from "../rules/view";

/** The figures above the table. */
export class Scoreboard {
  private readonly cells = new Map<string, HTMLElement>();

  constructor(private readonly root: HTMLElement) {}

  show(view: View, extra: Record<string, number | null>): void {
    const run = view.game === "summit" ? { Run: view.run } : {};
    const figures = { Score: view.score, ...run, Stock: view.stock, ...extra };
    for (const [name, value] of Object.entries(figures)) {
      const cell = this.cell(name);
      const text = value === null ? "–" : figure(value);
      if (cell.textContent === text) continue;
      if (cell.textContent && value && ["Score", "Run"].includes(name)) {
        animate(cell, { scale: [1.25, 1], color: ["#ffc53d", "#fff"] }, { duration: 450 });
      }
      cell.textContent = text;
    }
  }

  private cell(name: string): HTMLElement {
    const cell = this.cells.get(name) ?? h("dd", { "data-figure": name.toLowerCase() });
    if (!cell.isConnected) this.root.append(h("div", {}, h("dt", {}, name), cell));
    this.cells.set(name, cell);
    return cell;
  }
}
