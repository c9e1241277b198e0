export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Doubles with each failure. The jitter keeps a crowd from returning all at once. */
export function backoff(failures: number): number {
  return Math.min(300 * 2 ** failures, 8_000) * (0.5 + Math.random() / 2);
}
