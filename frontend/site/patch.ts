/** An element that has a key is a script's, which looks after its children. */
type KeyOf = (element: Element) => string;

/** Makes `shown` like `fresh` with few changes, so that focus, selection and scrolling survive. */
export function patch(shown: Element, fresh: Element, keyOf: KeyOf): void {
  copyAttributes(shown, fresh);
  if (keyOf(shown)) return;
  const kindOf = (node: Node) =>
    node instanceof Element ? `${node.nodeName}#${node.id} ${keyOf(node)}` : node.nodeName;
  const spare = [...shown.children];
  const texts = [...shown.childNodes].filter((node) => !(node instanceof Element));
  const wanted = [...fresh.childNodes].map((node) => {
    const pool: ChildNode[] = node instanceof Element ? spare : texts;
    const at = pool.findIndex((each) => kindOf(each) === kindOf(node));
    const [kept] = at < 0 ? [] : pool.splice(at, 1);
    if (kept instanceof Element) patch(kept, node as Element, keyOf);
    else if (kept && kept.nodeValue !== node.nodeValue) kept.nodeValue = node.nodeValue;
    return kept ?? node;
  });
  for (const node of [...spare, ...texts]) node.remove();
  for (const [at, node] of wanted.entries()) {
    // Text makes way and comes back later, since an element that is moved loses the focus.
    while (node instanceof Element && shown.childNodes[at] instanceof CharacterData) {
      shown.childNodes[at].remove();
    }
    if (shown.childNodes[at] !== node) shown.insertBefore(node, shown.childNodes[at] ?? null);
  }
}

function copyAttributes(shown: Element, fresh: Element): void {
  for (const name of shown.getAttributeNames()) {
    // The reader has opened it.
    if (name !== "open" && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}
