import { gettext } from "../lib/i18n";
import { backoff, sleep } from "../lib/time";
import type { Refusal } from "./api";
import { noteVersion } from "./version";

/** Longer than the server queues a request, since asking again would join the back of the queue. */
const TIMEOUT = 35_000;
const BUSY_RETRIES = 4;
/** With the pauses between them, these take ten minutes. In a rush, a review may wait for five. */
const MOST_POLLS = 130;

let player = "";
let onOtherPlayer: ((reason: string) => void) | undefined;

/** From now on the server refuses every request, unless the cookie is still this player's. */
export function actAs(name: string, refused: (reason: string) => void): void {
  player = name;
  onOtherPlayer = refused;
}

/** The name that the page was made for. It is empty for a guest. */
export function currentPlayer(): string {
  return player;
}

/** The server said no, or could not be reached. The message is written for the player. */
export class RequestError extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.error.message);
  }

  /** The same request may succeed later. */
  get temporary(): boolean {
    return ["unreachable", "unavailable", "rate_limited"].includes(this.refusal.error.code);
  }
}

export function unreachable(): RequestError {
  const message = gettext("The server cannot be reached. Check your connection and try again.");
  return new RequestError({ error: { code: "unreachable", message } });
}

async function request<T>(path: string, options: RequestInit, timeout: number): Promise<T> {
  let response: Response;
  let body: T & Partial<Refusal>;
  const headers = {
    ...options.headers,
    "X-Player": player ? `user:${encodeURIComponent(player)}` : "guest",
  };
  try {
    const signal = AbortSignal.timeout(timeout);
    response = await fetch(`/api/v1/${path}`, { ...options, headers, signal });
    noteVersion(response);
    body = await response.json();
  } catch {
    throw unreachable();
  }
  if (response.ok) return body;
  if (body.error?.code === "other_player") onOtherPlayer?.(body.error.message);
  throw body.error ? new RequestError({ ...body, error: body.error }) : unreachable();
}

export function get<T>(path: string, timeout = TIMEOUT): Promise<T> {
  return request(path, { cache: "no-cache" }, timeout);
}

export function post<T>(path: string, body: object = {}, timeout = TIMEOUT): Promise<T> {
  // Read each time, since signing in on another tab changes it.
  const token = csrfToken();
  return request(
    path,
    {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify(body),
    },
    timeout,
  );
}

/**
 * Asks again a few times while the server is too busy. If no answer came at all, the request may
 * still have been carried out, so it is sent again only if it is `repeatable`.
 */
export async function withRetries<T>(ask: () => Promise<T>, repeatable = true): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await ask();
    } catch (error) {
      const code = error instanceof RequestError && error.refusal.error.code;
      const unanswered = code === "unreachable" && repeatable && navigator.onLine;
      if (!(code === "unavailable" || unanswered) || failures === BUSY_RETRIES) throw error;
      await sleep(1_000 + backoff(failures + 2));
    }
  }
}

/** Asks again for as long as the request may yet succeed, and its answer is wanted. */
export async function persistently<T>(
  ask: () => Promise<T>,
  wanted: () => boolean = () => true,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof RequestError && error.temporary && wanted())) throw error;
      await sleep(1_000 + backoff(failures + 2));
    }
  }
}

interface Polling<T> {
  body?: object;
  isLast?(reply: T): boolean;
}

/**
 * Asks again, ever more slowly, until the solver has answered or the answer is no longer wanted.
 * It fails if the solver takes too long.
 */
export async function poll<T extends { state: string }>(
  path: string,
  wanted: () => boolean = () => true,
  { body, isLast = ({ state }) => state !== "pending" }: Polling<T> = {},
): Promise<T | null> {
  for (let round = 0; round < MOST_POLLS; round++) {
    if (round) await sleep(Math.min(250 * 1.3 ** (round - 1), 5_000));
    if (!wanted()) return null;
    const reply = await withRetries(() => post<T>(path, body));
    if (!wanted()) return null;
    if (isLast(reply)) return reply;
  }
  const message = gettext("The server is too busy to study this game now. Try again in a while.");
  throw new RequestError({ error: { code: "unavailable", message } });
}

export function csrfToken(): string {
  const name = document.querySelector<HTMLMetaElement>('meta[name="csrf-cookie"]')?.content;
  return new RegExp(`(?:^|; )${name}=(\\w+)`).exec(document.cookie)?.[1] ?? "";
}
