import type { Reviewer } from "../reviewer";
import { coachReview } from "./coach-review";
import { hindsight } from "./hindsight";

export const sunflowerReviewer: Reviewer = { coach: coachReview, hindsight };
