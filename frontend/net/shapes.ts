/** What the API sends. */

export interface Refusal {
  error: { code: string; message: string };
}

export interface Entry {
  rank: number;
  player: string;
  score: number;
  moves: number;
  won: boolean;
  attempt: string | null;
}

export interface Board {
  version: number;
  total: number;
  entries: Entry[];
  me?: Entry | null;
}
