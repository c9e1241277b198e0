export type Keys = Record<string, () => void>;

/** Controls on which a key already has a meaning of its own. */
function ownsKey(target: Element, key: string): boolean {
  if (target.closest("dialog, textarea, select, [contenteditable]")) return true;
  if (target.matches("input:not([type=checkbox], [type=range])")) return true;
  if (target.matches("[type=range]")) return key !== " ";
  return key === " " && target.matches("button:not([data-space-draws]), summary, input");
}

/** Page-wide shortcuts. `keys` gives those in force now, by `KeyboardEvent.key` in lower case. */
export function listenForKeys(keys: () => Keys): void {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // On some layouts the digit row types digits only with Shift.
    const key = /^Digit([1-9])$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
    const act = keys()[key];
    if (!act || (event.target instanceof Element && ownsKey(event.target, key))) return;
    event.preventDefault();
    // A key held a moment too long must not draw twice.
    if (!event.repeat || key.startsWith("arrow")) act();
  });
}
