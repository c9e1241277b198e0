import { h } from "../lib/dom";
import { type IconName, icon } from "../lib/icons";

interface Look {
  kind?: string;
  icon?: IconName;
}

export function button(label: string, act: () => unknown, look: Look = {}): HTMLButtonElement {
  const element = h(
    "button",
    { type: "button", class: look.kind },
    look.icon && icon(look.icon),
    h("span", {}, label),
  );
  element.addEventListener("click", () => element.ariaDisabled === "true" || act());
  return element;
}

/** Unlike `disabled`, this leaves the focus where it is. */
export function enable(element: HTMLElement, enabled: boolean): void {
  element.ariaDisabled = String(!enabled);
}
