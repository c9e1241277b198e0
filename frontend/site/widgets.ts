export interface Widget {
  /** Its element has outlived a change of the page around it. */
  update?(): void;
  close?(): void;
}

// biome-ignore lint/suspicious/noConfusingVoidType: most widgets have nothing to return.
type Mounts = Record<string, (element: HTMLElement) => Widget | void>;

/** The scripts that run on elements of a page, each mounted by an attribute. */
export class Widgets {
  private readonly mounted = new Map<Element, Widget>();

  constructor(private readonly mounts: Mounts) {}

  /** Empty for a plain element. A widget can go on in another element that has the same key. */
  keyOf(element: Element): string {
    const attribute = Object.keys(this.mounts).find((name) => element.hasAttribute(name));
    return attribute ? `${attribute}=${element.getAttribute(attribute)}` : "";
  }

  /** Closes those that have left the page, and mounts those that are new. */
  update(): void {
    for (const [element, widget] of this.mounted) {
      if (element.isConnected) widget.update?.();
      else {
        widget.close?.();
        this.mounted.delete(element);
      }
    }
    for (const [attribute, mount] of Object.entries(this.mounts)) {
      for (const element of document.querySelectorAll<HTMLElement>(`[${attribute}]`)) {
        if (!this.mounted.has(element)) this.mounted.set(element, mount(element) ?? {});
      }
    }
  }
}
