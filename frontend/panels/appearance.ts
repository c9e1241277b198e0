import { isOn, loadSwitches, onSwitch, turn } from "../lib/switches";

export const applyAppearance = loadSwitches;

export function mountAppearance(): void {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const boxes = [...document.querySelectorAll<HTMLInputElement>("[data-switch]")];
  const nameOf = (box: HTMLElement) => box.dataset.switch as string;
  const show = () => {
    for (const box of boxes) {
      box.checked = isOn(nameOf(box), nameOf(box) === "theme" && systemIsDark.matches);
    }
  };
  for (const box of boxes) box.addEventListener("change", () => turn(nameOf(box), box.checked));
  addEventListener("storage", () => loadSwitches(boxes.map(nameOf)));
  systemIsDark.addEventListener("change", show);
  onSwitch(show);
  show();
}
