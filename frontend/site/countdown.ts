import { daysText } from "../lib/days";
import { formatNumber } from "../lib/i18n";

function written(seconds: number): string {
  const days = daysText(seconds);
  if (days) return days;
  return [seconds / 3_600, (seconds / 60) % 60, seconds % 60]
    .map((part) => formatNumber(Math.floor(part), { minimumIntegerDigits: 2, useGrouping: false }))
    .join(":");
}

/**
 * The server says how many seconds are left, so a device whose clock is wrong still counts right.
 * At zero, the hidden element that follows is shown.
 */
export function mountCountdown(timer: HTMLElement): void {
  // Date.now, since performance.now stops while a laptop sleeps.
  const deadline = Date.now() + Number(timer.dataset.countdown) * 1_000;

  function tick(): void {
    const left = Math.max(0, deadline - Date.now());
    timer.textContent = written(Math.ceil(left / 1_000));
    if (!timer.isConnected) return;
    if (left) setTimeout(tick, left % 1_000 || 1_000);
    else timer.nextElementSibling?.removeAttribute("hidden");
  }

  tick();
}
