import type { GameId } from "../net/api";
import type { Lesson } from "./lesson";
import { summitLesson } from "./summit/lesson";
import { sunflowerLesson } from "./sunflower/lesson";

/** The games that have `has_lesson` on the server. Only the lesson page's script holds these. */
export const LESSONS: Partial<Record<GameId, Lesson>> = {
  summit: summitLesson,
  sunflower: sunflowerLesson,
};
