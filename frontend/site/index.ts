import { mountAll } from "../lib/dom";
import { mountConfirm, mountCopy } from "./buttons";
import { mountCountdown } from "./countdown";
import { mountProof } from "./proof";

export function mountSite(): void {
  mountAll("[data-countdown]", mountCountdown);
  mountAll("[data-proof]", mountProof);
  mountAll("[data-copy]", mountCopy);
  mountAll("[data-confirm]", mountConfirm);
}
