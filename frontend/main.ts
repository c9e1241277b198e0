import { mountAll } from "./lib/dom";
import { applyAppearance, mountAppearance } from "./panels/appearance";
import { Leaderboard } from "./panels/leaderboard";
import { PlayScreen } from "./screens/play";
import { ReplayScreen } from "./screens/replay";
import { mountSite } from "./site";

applyAppearance();

document.addEventListener("DOMContentLoaded", () => {
  mountAppearance();
  mountAll("[data-leaderboard]", (root) => new Leaderboard(root));
  mountAll("[data-play]", (root) => new PlayScreen(root));
  mountAll("[data-replay]", (root) => new ReplayScreen(root));
  mountSite();
});
