import { readSetting, saveSetting } from "../lib/storage";

/** Each switch sets the attribute of its name on <html>, which the stylesheet reads. */
const SWITCHES = {
  theme: { on: "dark", off: "light" },
  suits: { on: "four", off: "two" },
};
const NAMES = Object.keys(SWITCHES) as (keyof typeof SWITCHES)[];

const page = document.documentElement.dataset;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function applyAppearance(): void {
  for (const name of NAMES) {
    const choice = readSetting(name);
    if (choice) page[name] = choice;
  }
}

export function mountAppearance(): void {
  for (const name of NAMES) {
    const { on, off } = SWITCHES[name];
    const boxes = document.querySelectorAll<HTMLInputElement>(`[data-switch="${name}"]`);
    const show = () => {
      const checked = page[name] ? page[name] === on : name === "theme" && systemIsDark.matches;
      for (const box of boxes) box.checked = checked;
    };
    for (const box of boxes) {
      box.addEventListener("change", () => {
        page[name] = box.checked ? on : off;
        saveSetting(name, page[name]);
        show();
      });
    }
    systemIsDark.addEventListener("change", show);
    show();
  }
}
