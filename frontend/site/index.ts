import { onBoardNews } from "../panels/board-news";
import { Leaderboard } from "../panels/leaderboard";
import { mountConfirm, mountCopy } from "./buttons";
import { mountCountdown } from "./countdown";
import { mountExport } from "./export";
import { showFigures } from "./figures";
import { LivePage } from "./live-page";
import { mountProof } from "./proof";
import { Widgets } from "./widgets";

export function mountSite(): void {
  const widgets = new Widgets({
    "data-leaderboard": (root) => new Leaderboard(root, () => page?.refresh()),
    "data-countdown": mountCountdown,
    "data-proof": (root) => void mountProof(root),
    "data-copy": mountCopy,
    "data-export": mountExport,
    "data-confirm": mountConfirm,
  });
  const root = document.querySelector<HTMLElement>("[data-changes-in]");
  const page: LivePage | null = root && new LivePage(root, widgets);
  onBoardNews(showFigures);
  widgets.update();
}
