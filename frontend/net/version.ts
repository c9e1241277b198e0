/** What the server says of its version, and when it may have changed. */

interface Listener {
  heard(version: string): void;
  /** A socket has come back, as all do after an upgrade. */
  reconnected(): void;
}

let listener: Listener | undefined;

export function watchVersion(watcher: Listener): void {
  listener = watcher;
}

/** Every reply of the site names its version. One from a proxy does not. */
export function noteVersion(response: Response): string | null {
  const version = response.headers.get("X-Version");
  if (version) listener?.heard(version);
  return version;
}

export function noteReconnection(): void {
  listener?.reconnected();
}

/** Null if the site cannot be reached. */
export function askVersion(): Promise<string | null> {
  const signal = AbortSignal.timeout(10_000);
  return fetch("/version", { cache: "no-store", signal }).then(noteVersion, () => null);
}
