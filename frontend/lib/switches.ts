/**
 * What the player has chosen for this device. A choice is stored, and is also an attribute of
 * <html>, where styles and every script can read it even if storage is blocked.
 */

import { readSetting, saveSetting } from "./storage";

/** The switches that styles read, with their values for on and off. Any other has "on" and "off". */
const STYLED: Record<string, [on: string, off: string]> = {
  theme: ["dark", "light"],
  suits: ["four", "two"],
  hand: ["left", "right"],
};

const values = (name: string) => STYLED[name] ?? ["on", "off"];
const page = () => document.documentElement.dataset;

/** `usual` holds until the player chooses. */
export function isOn(name: string, usual = false): boolean {
  const choice = page()[name] ?? readSetting(name);
  return choice ? choice === values(name)[0] : usual;
}

export function turn(name: string, on: boolean): void {
  const choice = values(name)[on ? 0 : 1];
  page()[name] = choice;
  saveSetting(name, choice);
  dispatchEvent(new Event("switched"));
}

/** Takes the stored choices, in place of any that the page has for these names. */
export function loadSwitches(names: string[] = []): void {
  for (const name of [...Object.keys(STYLED), ...names]) {
    const choice = readSetting(name);
    if (choice) page()[name] = choice;
  }
  dispatchEvent(new Event("switched"));
}

/** After any switch may have changed, here or in another tab. */
export function onSwitch(listener: () => void): void {
  addEventListener("switched", listener);
}
