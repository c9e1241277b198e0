import type { GameId } from "../net/api";
import type { Reviewer } from "./reviewer";
import { summitReviewer } from "./summit/review";
import { sunflowerReviewer } from "./sunflower/review";

/** Apart from `index.ts`, since only the replay page's script holds these. */
export const REVIEWERS: Record<GameId, Reviewer> = {
  summit: summitReviewer,
  sunflower: sunflowerReviewer,
};
