import { h } from "../lib/dom";
import { type IconName, icon } from "../lib/icons";

/** A button beside a racer's name, which has room for an icon only. */
export function rowButton(name: IconName, label: string, act: () => unknown): HTMLElement {
  return h(
    "button",
    { type: "button", class: "small round quiet", "aria-label": label, title: label, onclick: act },
    icon(name),
  );
}
