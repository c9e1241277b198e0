/** Moves that were shown and not yet confirmed, kept in the browser so that they outlive the page. */

import { gettext, ngettext, sentences } from "../lib/i18n";
import type { Move } from "../rules/view";
import type { Attempt, Batch, Refusal } from "./api";
import { currentPlayer, persistently, post, type RequestError } from "./http";

const PREFIX = "unsent-moves:";
/** Each page writes under keys of its own, so that two tabs never overwrite each other. */
const THIS_PAGE = `${PREFIX}${Math.random().toString(36).slice(2)}:`;
const MAX_AGE = 30 * 24 * 3_600_000;

interface Entry extends Batch {
  attempt: string;
  /** Empty for a guest, whose games may since have moved to an account. */
  player: string;
  time: number;
}

export interface LeftMoves extends Entry {
  key: string;
  stored: string;
}

export interface Outcome {
  /** As the server has it afterwards, if it said. */
  attempt?: Attempt;
  /** Tells the player of the moves that were refused. */
  loss?: string;
}

/** False if the browser's storage is full or blocked. */
export function keepUnsent(attempt: string, seq: number, moves: Move[]): boolean {
  const entry: Entry = { attempt, seq, moves, player: currentPlayer(), time: Date.now() };
  try {
    if (moves.length) localStorage.setItem(THIS_PAGE + attempt, JSON.stringify(entry));
    else localStorage.removeItem(THIS_PAGE + attempt);
    return true;
  } catch {
    return false;
  }
}

/**
 * What other pages have kept that may be this player's, oldest first. Clears old entries away.
 * The moves of `ownAttempt` are theirs even if they have been renamed since.
 */
export function leftByOtherPages(ownAttempt?: string): LeftMoves[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX) && !key.startsWith(THIS_PAGE))
      .flatMap(read)
      .filter(
        ({ player, attempt }) => !player || player === currentPlayer() || attempt === ownAttempt,
      )
      .sort((a, b) => a.time - b.time);
  } catch {
    return [];
  }
}

function read(key: string): LeftMoves[] {
  const stored = localStorage.getItem(key) ?? "";
  try {
    const entry: Entry = JSON.parse(stored);
    if (entry.moves.length && Date.now() - entry.time < MAX_AGE) return [{ ...entry, key, stored }];
  } catch {}
  localStorage.removeItem(key);
  return [];
}

/** Keeps trying until the server has judged them. Another player's moves are left for that player. */
export async function sendLeftMoves(left: LeftMoves): Promise<Outcome> {
  let isOwn = true;
  const outcome = await sendSingly(left, (batch) =>
    persistently(() => post<Attempt>(`attempts/${left.attempt}/moves/`, batch)).catch(
      ({ refusal }: RequestError) => {
        isOwn = !["not_found", "other_player"].includes(refusal.error.code);
        return refusal;
      },
    ),
  );
  if (!isOwn) return {};
  // Its page may still be open, and have added a move.
  if (localStorage.getItem(left.key) === left.stored) localStorage.removeItem(left.key);
  return outcome;
}

/** For moves of which the server may have any number already: it skips each one that it has. */
export async function sendSingly(
  { seq, moves }: Batch,
  send: (batch: Batch) => Promise<Attempt | Refusal>,
): Promise<Outcome> {
  let attempt: Attempt | undefined;
  for (const [index, move] of moves.entries()) {
    const reply = await send({ seq: seq + index, moves: [move] });
    if ("error" in reply) {
      return { attempt: reply.attempt ?? attempt, loss: lossOf(moves.length - index, reply) };
    }
    attempt = reply;
  }
  return { attempt };
}

function lossOf(count: number, { error }: Refusal): string {
  const reasons: Record<string, string> = {
    finished: gettext("That game had already ended."),
    stale: gettext("That game was continued in another tab or on another device."),
  };
  return sentences(
    ngettext(
      "%(count)s move that you made could not be saved.",
      "%(count)s moves that you made could not be saved.",
      count,
    ),
    reasons[error.code] ?? error.message,
  );
}
