import { mountAll } from "./lib/dom";
import { applyAppearance, mountAppearance } from "./panels/appearance";
import { Leaderboard } from "./panels/leaderboard";
import { mountSite } from "./site";

applyAppearance();

document.addEventListener("DOMContentLoaded", () => {
  mountAppearance();
  mountAll("[data-leaderboard]", (root) => new Leaderboard(root));
  mountSite();
});
