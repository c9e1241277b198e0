export const EASE = "cubic-bezier(0.2, 0.8, 0.2, 1)";

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Resolves when the animation ends or is cancelled, and at once under reduced motion. */
export async function animate(
  element: Element,
  frames: Keyframe[] | PropertyIndexedKeyframes,
  options: KeyframeAnimationOptions,
): Promise<void> {
  if (prefersReducedMotion()) return;
  await Promise.allSettled([element.animate(frames, { easing: EASE, ...options }).finished]);
}
