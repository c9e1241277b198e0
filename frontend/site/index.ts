import { onBoardNews } from "../panels/board-news";
import { Leaderboard } from "../panels/leaderboard";
import { mountCountdown } from "./countdown";
import { showFigures } from "./figures";
import { LivePage } from "./live-page";
import { type Mounts, Widgets } from "./widgets";

/** The live boards and countdowns of a page, and `more` widgets that only this script has. */
export function mountSite(more: Mounts): void {
  const widgets = new Widgets({
    "data-leaderboard": (root) => new Leaderboard(root, () => page?.refresh()),
    "data-countdown": mountCountdown,
    ...more,
  });
  const root = document.querySelector<HTMLElement>("[data-changes-in]");
  const page: LivePage | null = root && new LivePage(root, widgets);
  onBoardNews(showFigures);
  widgets.update();
  // Back to a form that was refused then shows it afresh, and not the browser's offer to resend it.
  if (document.querySelector(".errorlist")) history.replaceState(history.state, "");
}
