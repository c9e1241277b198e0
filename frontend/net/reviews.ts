import type { Review } from "./api";
import { poll } from "./http";

/** The coach and the solver answer in either order, so `heard` is given every reply. */
export async function followReview(
  attempt: string,
  heard: (reply: Review) => void,
  wanted?: () => boolean,
): Promise<void> {
  await poll<Review>(`attempts/${attempt}/review/`, wanted, {
    isLast(reply) {
      heard(reply);
      return reply.state !== "pending" && !reply.coach_pending;
    },
  });
}
