let lock: Promise<WakeLockSentinel | undefined> | undefined;

/** A screen that dozes off would miss the start. Browsers allow this only over HTTPS. */
export function stayAwake(isWanted: boolean): void {
  // A browser takes the lock away from a page that goes out of sight.
  if (isWanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}
