// Generated from the OpenAPI schema by `npm run api-types`. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Advice: {
            move: string | null;
            winnable: boolean | null;
            par: number | null;
            /**
             * Format: double
             * @description The coach's only.
             */
            expected?: number;
            /** @description The coach's only. */
            why?: string | null;
        };
        Announcement: {
            title: string;
            /** Format: date-time */
            opens_at: string;
        };
        Attempt: {
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            mode: "ranked" | "free" | "practice" | "race";
            /**
             * @description What a free deal was asked to be. Null in other modes.
             * @enum {string|null}
             */
            deal: "any" | "winnable" | "easy" | null;
            /** @enum {string} */
            game: "summit" | "sunflower";
            /** Format: uuid */
            challenge: string | null;
            /** @description The length of the log, undos included. */
            seq: number;
            /** @description How many moves stand. */
            moves: number;
            /** @enum {string} */
            status: "playing" | "won" | "lost";
            /** @description Stuck practice is `lost`, but not over. */
            over: boolean;
            /** @enum {string} */
            ending: "won" | "stuck" | "resigned" | "too_long" | "expired" | "voided" | "";
            view: components["schemas"]["View"];
            legal: string[];
        };
        Batch: {
            /** @description The length of the log that the client last saw. */
            seq: number;
            moves: string[];
        };
        Board: {
            /** @description Rises with every change. */
            version: number;
            total: number;
            entries: components["schemas"]["Entry"][];
            /** @description The challenge was voided, so the board is empty. */
            voided: boolean;
            /** @description Another daily has taken this voided one's day. */
            replaced: boolean;
            /** @description How many results are in each band of scores, by its lowest. Not for a league. */
            spread?: {
                [key: string]: number;
            };
            me: components["schemas"]["Entry"] | null;
        };
        Challenge: {
            /** Format: uuid */
            readonly id: string;
            /** @enum {string} */
            readonly game: "summit" | "sunflower";
            /** @enum {string} */
            readonly kind: "daily" | "special";
            /** Format: date */
            readonly day: string | null;
            /** @description A daily's day, counted from the site's first. Null otherwise. */
            number: number | null;
            readonly title: string;
            readonly description: string;
            /** Format: date-time */
            readonly opens_at: string;
            /** Format: date-time */
            readonly closes_at: string;
            /**
             * Format: date-time
             * @description When attempts under way end.
             */
            seals_at: string;
            /** @enum {string} */
            state: "open" | "closing" | "sealed";
            /** @description Hex SHA-256 of `<seed>:<deck>`. */
            commitment: string;
            /** @description Only once sealed. */
            seed?: string;
            /** @description Only once sealed. */
            deck?: string;
            readonly winnable: boolean | null;
            /** @enum {string} */
            difficulty: "easy" | "medium" | "hard" | "";
            readonly known: boolean;
            voided: boolean;
            readonly void_reason: string;
        };
        Coach: {
            /** @description Of the coach's method. */
            version: number;
            /**
             * Format: double
             * @description At the deal. Like each `cost`, it is in the game's own unit: points of score, or percentage points of winning chance.
             */
            expected: number;
            /**
             * Format: double
             * @description From 0 to 100. Null if there was no real decision.
             */
            accuracy: number | null;
            /** @description The mistakes that mattered, worst first. */
            key_moves: components["schemas"]["KeyMove"][];
            /**
             * Format: double
             * @description Summit Solitaire only.
             */
            luck?: number;
            /**
             * Format: double
             * @description Summit Solitaire only. The sum of the costs.
             */
            mistakes?: number;
            /**
             * Format: double
             * @description Summit Solitaire only. What stopping early gave up.
             */
            forfeited?: number;
            /** @description Summit Solitaire only. If not, `expected` is an estimate. */
            exact?: boolean;
            /** @description Summit Solitaire only. */
            moves?: components["schemas"]["JudgedMove"][];
            /** @description Mount Sunflower only. */
            stages?: components["schemas"]["Stage"][];
        };
        Entry: {
            /** @description Equal results share one. */
            rank: number;
            player: string;
            /** @description A program may have played. */
            is_bot?: boolean;
            score: number;
            moves: number;
            won: boolean;
            /**
             * Format: uuid
             * @description Null until sealed.
             */
            attempt: string | null;
        };
        Error: {
            code: string;
            /** @description Names the cause, in words for a player. */
            message: string;
        };
        Findings: {
            score: number;
            winnable: boolean | null;
            best_line: string[];
            /** @description Summit Solitaire only. The best possible score. */
            par?: number;
            /** @description Summit Solitaire only. The expert bot's score. */
            fair_score?: number;
            /** @description Summit Solitaire only. */
            reachable?: number[];
            /** @description Summit Solitaire only. */
            costliest?: components["schemas"]["Mistake"][];
            /** @description Mount Sunflower only. */
            last_winnable?: number | null;
            /** @description Mount Sunflower only. */
            losing_move?: components["schemas"]["Mistake"] | null;
            /** @description Mount Sunflower only. A win from the last winnable position. */
            rescue?: string[];
        };
        Hint: {
            /** @enum {string} */
            state: "pending" | "ready";
            seq: number;
            hint: components["schemas"]["Advice"] | null;
        };
        HintSource: {
            /**
             * @description The solver looks at the hidden cards. The coach does not, and says why.
             * @default solver
             * @enum {string}
             */
            source: "solver" | "coach";
        };
        JudgedMove: {
            move: string;
            /** @description Null if none was. */
            better: string | null;
            /** Format: double */
            cost: number;
            /**
             * Format: double
             * @description 0 unless the move is a draw.
             */
            luck: number;
            /** @description The legal moves differed in expected score. */
            decision: boolean;
            /** @description If not, its cost and luck are estimates. */
            exact: boolean;
        };
        KeyMove: {
            /** @description The index of the move, and of the position before it. */
            at: number;
            /** @description Null for resigning. */
            move: string | null;
            better: string;
            /** Format: double */
            cost: number;
            /** @description `better`, and the moves that the coach cannot tell from it. */
            good: string[];
            /** @description What `why` is made from. It may change. */
            reason: {
                [key: string]: unknown;
            };
            /** @description Why `better` was better, in the reader's language. */
            why: string;
        };
        /** @description It has no invitation link, since a token that only reads must not let anyone in. */
        League: {
            /** Format: uuid */
            id: string;
            name: string;
            owner: string;
            /** @description In order of joining. */
            members: components["schemas"]["Member"][];
        };
        LeagueSummary: {
            /** Format: uuid */
            id: string;
            name: string;
        };
        ListedRace: {
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            game: "summit" | "sunflower";
            title: string;
            /** @enum {string} */
            state: "lobby" | "countdown" | "running" | "between" | "finished";
            /** @description The current or last round; 0 in the lobby. */
            round: number;
            rounds: number;
            minutes: number;
            /**
             * Format: date-time
             * @description When the present state ends. In a lobby, its set time.
             */
            ends_at: string | null;
            /** @description Null while everyone has left. */
            host: string | null;
            /** @description If not, the host is none of its players. */
            host_plays: boolean;
            listed: boolean;
            /** Format: uuid */
            league: string | null;
            allows_watching: boolean;
            /** @description How many are in it, bots included. */
            player_count: number;
            /** @description The caller is one of them, or its host. */
            joined: boolean;
        };
        Me: {
            player: string;
            /** @description A program may have played. */
            is_bot?: boolean;
            /** Format: date-time */
            joined_at: string;
            /**
             * @description Null without a token.
             * @enum {string|null}
             */
            scope: "read" | "play" | null;
        };
        Member: {
            player: string;
            /** @description A program may have played. */
            is_bot?: boolean;
            /** Format: date-time */
            joined_at: string;
        };
        Mistake: {
            /** @description The index of the move, and of the position before it. */
            at: number;
            move: string;
            better: string;
            /** @description In points, where a game has a `par`. */
            cost?: number;
        };
        Month: {
            game: string;
            month: string;
            /** @description False while ended games are being counted. */
            complete: boolean;
            /** @description How many players it lists. */
            total: number;
            entries: components["schemas"]["MonthEntry"][];
            me: components["schemas"]["MonthEntry"] | null;
        };
        MonthEntry: {
            /** @description Equal totals share one. */
            rank: number;
            player: string;
            /** @description A program may have played. */
            is_bot?: boolean;
            /** @description The month's total. */
            score: number;
            played: number;
        };
        MoveRefusal: {
            error: components["schemas"]["Error"];
            /** @description When the caller owns it. */
            attempt?: components["schemas"]["Attempt"];
        };
        NewAttempt: {
            /** @enum {string} */
            game?: "summit" | "sunflower";
            seed?: string;
            /**
             * Format: uuid
             * @description A sealed challenge.
             */
            challenge?: string;
            /**
             * Format: uuid
             * @description An attempt whose cards are known.
             */
            attempt?: string;
            /** @description For practice: the moves to start from. */
            moves?: string[];
            /**
             * @description For a free deal. Games on `winnable` and `easy` deals are counted apart.
             * @enum {string}
             */
            deal?: "any" | "winnable" | "easy";
            /**
             * Format: uuid
             * @description For a free deal: the only attempt that it may resign, or null for none. Any other that is under way is returned instead.
             */
            replaces?: string | null;
            /** @description With `replaces`: spare that attempt too, unless it is at this. */
            replaces_seq?: number;
        };
        NewRace: {
            /** @enum {string} */
            game: "summit" | "sunflower";
            /** @description At most 60 characters. */
            title?: string;
            /** @description 1 at first. */
            rounds?: number;
            /** @description For each round. 5 at first. */
            minutes?: number;
            /**
             * Format: date-time
             * @description Null: when the host says.
             */
            starts_at?: string | null;
            /** @description Shown on the home page. */
            listed?: boolean;
            /**
             * Format: uuid
             * @description Keeps the race to one of the host's leagues.
             */
            league?: string | null;
            /** @description Whoever has finished a round may see the others' cards. */
            allows_watching?: boolean;
            /** @description False: the host only runs the race. True at first. */
            host_plays?: boolean;
            /** @description One bot of each strength that is named. */
            bots?: ("easy" | "medium" | "hard")[];
        };
        NextDaily: {
            game: string;
            /** @description The game's name. */
            title: string;
            number: number | null;
            /** @description The address of its table. */
            path: string;
            under_way: boolean;
        };
        PuzzleAnswer: {
            /** @description As in one of the coach's `key_moves`. */
            at: number;
            /** @description Null asks to be shown, which counts as a miss. */
            move: string | null;
        };
        PuzzleVerdict: {
            /** @description The answer that counts, which may be an earlier one. */
            move: string | null;
            solved: boolean;
            /**
             * Format: date-time
             * @description When a missed puzzle can be answered again.
             */
            returns_at: string | null;
            /** @description The move that was made in the game. */
            played: string;
            better: string;
            /** @description Why `better` was better, in the reader's language. */
            why: string;
            /**
             * Format: double
             * @description Of `played`, in the game's own unit.
             */
            cost: number;
            /** @description `cost` with its unit, in the reader's language. */
            cost_text: string;
        };
        Race: {
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            game: "summit" | "sunflower";
            title: string;
            /** @enum {string} */
            state: "lobby" | "countdown" | "running" | "between" | "finished";
            /** @description The current or last round; 0 in the lobby. */
            round: number;
            rounds: number;
            minutes: number;
            /**
             * Format: date-time
             * @description When the present state ends. In a lobby, its set time.
             */
            ends_at: string | null;
            /** @description Null while everyone has left. */
            host: string | null;
            /** @description If not, the host is none of its players. */
            host_plays: boolean;
            listed: boolean;
            /** Format: uuid */
            league: string | null;
            allows_watching: boolean;
            /** @description Rises with every change, in uneven steps. */
            version: number;
            /** @description Any racer may take over as host. */
            host_away: boolean;
            /** @description Its set time has come, and it starts as soon as its deals are ready. */
            waiting_for_deals: boolean;
            /** @description Of the current or last round. */
            commitment: string | null;
            /** Format: uuid */
            rematch: string | null;
            /** @description By rank, then by who joined first. */
            players: components["schemas"]["Racer"][];
            /**
             * Format: uuid
             * @description The caller's, in a running round.
             */
            attempt: string | null;
        };
        RaceSettings: {
            /** @enum {string} */
            game?: "summit" | "sunflower";
            /** @description At most 60 characters. */
            title?: string;
            /** @description 1 at first. */
            rounds?: number;
            /** @description For each round. 5 at first. */
            minutes?: number;
            /**
             * Format: date-time
             * @description Null: when the host says.
             */
            starts_at?: string | null;
            /** @description Shown on the home page. */
            listed?: boolean;
            /**
             * Format: uuid
             * @description Keeps the race to one of the host's leagues.
             */
            league?: string | null;
            /** @description Whoever has finished a round may see the others' cards. */
            allows_watching?: boolean;
            /** @description False: the host only runs the race. True at first. */
            host_plays?: boolean;
            /** @description One bot of each strength that is named. */
            bots?: ("easy" | "medium" | "hard")[];
        };
        Racer: {
            player: string;
            /** @description In the current or last round. */
            score: number;
            /** @description How many must still go for a win. */
            cards_left: number;
            /** @description Their game in that round has ended. */
            done: boolean;
            /**
             * Format: double
             * @description Placing points, over the rounds that have ended.
             */
            points: number;
            /** @description By `points`. Equal totals share a rank. */
            rank: number;
            /** @enum {string|null} */
            bot: "easy" | "medium" | "hard" | null;
            /** @description A program may have played. */
            is_bot?: boolean;
            left: boolean;
        };
        Record: {
            played: number;
            won: number;
            /** Format: double */
            win_percent: number | null;
            /** Format: double */
            average_score: number | null;
            best_score: number | null;
            current_run: number;
            longest_run: number;
        };
        Refusal: {
            error: components["schemas"]["Error"];
        };
        Removal: {
            /** @description A name from `players`. */
            player: string;
        };
        Replay: {
            /** @enum {string} */
            game: "summit" | "sunflower";
            moves: string[];
            /** @description One before each move, and one after the last. */
            views: components["schemas"]["View"][];
            can_retry: boolean;
        };
        Resignation: {
            /** @description Resign only if the log still has this length. */
            seq?: number;
        };
        Review: {
            /** @enum {string} */
            state: "locked" | "pending" | "ready";
            /** Format: date-time */
            unlocks_at: string | null;
            /** @description The best possible score. */
            par: number | null;
            /** @description The expert bot's score. */
            fair_score: number | null;
            review: components["schemas"]["Findings"] | null;
            /** @description It does not wait for `state` to be ready. */
            coach: components["schemas"]["Coach"] | null;
            /** @description Asking again may bring `coach`. */
            coach_pending: boolean;
        };
        Round: {
            number: number;
            commitment: string;
            seed: string;
            deck: string;
            /** @description Best first. Only those who made a move. */
            results: components["schemas"]["RoundResult"][];
        };
        RoundResult: {
            player: string;
            /** @enum {string|null} */
            bot: "easy" | "medium" | "hard" | null;
            /** @description A program may have played. */
            is_bot?: boolean;
            score: number;
            moves: number;
            won: boolean;
            rank: number;
            /** Format: double */
            points: number;
            /** Format: uuid */
            attempt: string;
        };
        Season: {
            /** Format: uuid */
            id: string;
            title: string;
            /** @description One of scheduled, running, finished. */
            state: string;
            /** Format: date */
            first_day: string;
            /** Format: date */
            last_day: string;
            games: string[];
            /** @description Monday is 1. */
            weekdays: number[];
            /** @description Null if every day counts. */
            best_days: number | null;
            /** @description Empty until it has finished, and if nobody played. Null is a deleted account. */
            champions: (string | null)[];
            days: components["schemas"]["SeasonDay"][];
            table: components["schemas"]["SeasonLine"][];
        };
        SeasonDay: {
            /** Format: date */
            day: string;
            /** @description Those whose daily has opened, and counts. */
            games: string[];
        };
        SeasonLine: {
            /** @description Equal totals share one. */
            rank: number;
            /** @description Null for a deleted account. */
            player: string | null;
            /** @description A program may have played. */
            is_bot?: boolean;
            /** Format: double */
            points: number;
            /** @description For each of the season's days. 0 if not played. */
            days: number[];
            /** @description The indexes of the days played that are not among the best, and do not count. */
            dropped: number[];
        };
        SeasonSummary: {
            /** Format: uuid */
            id: string;
            title: string;
            /** @description One of scheduled, running, finished. */
            state: string;
            /** Format: date */
            first_day: string;
            /** Format: date */
            last_day: string;
            games: string[];
            /** @description Monday is 1. */
            weekdays: number[];
            /** @description Null if every day counts. */
            best_days: number | null;
            /** @description Empty until it has finished, and if nobody played. Null is a deleted account. */
            champions: (string | null)[];
        };
        Stage: {
            /** @description The position before this move, or else the last. */
            at: number;
            /**
             * Format: double
             * @description The expert bot’s chance of winning, from 0 to 100.
             */
            chance: number;
            /**
             * Format: double
             * @description Its standard error.
             */
            error: number;
        };
        Statistics: {
            played: number;
            won: number;
            /** Format: double */
            win_percent: number | null;
            /** Format: double */
            average_score: number | null;
            best_score: number | null;
            current_run: number;
            longest_run: number;
            current_streak: number;
            longest_streak: number;
            ranked: components["schemas"]["Record"];
            free: components["schemas"]["Record"];
            winnable: components["schemas"]["Record"];
            easy: components["schemas"]["Record"];
        };
        /** @description A game that the site has switched off is left out. */
        StatisticsByGame: {
            summit?: components["schemas"]["Statistics"];
            sunflower?: components["schemas"]["Statistics"];
        };
        Summary: {
            rank: number | null;
            total: number | null;
            /** @description The share of the other players who did worse. */
            percentile: number | null;
            /** @description Why the attempt does not count in full, for people to read. */
            exclusion: string | null;
            best_score: number | null;
            /** @description False for a first game, and for a tie. */
            new_best: boolean;
            streak: number | null;
            /** @description Text to pass on. Its last line has an address. */
            share: string;
            /** @description True while the cards are secret. The coach does not wait for that. */
            review_locked: boolean;
            /** @description The best possible score in a ranked attempt's challenge. */
            par: number | null;
            /** @description The expert bot's score there. */
            fair_score: number | null;
            /** @description One of today's dailies that the caller has not finished. */
            next_daily: components["schemas"]["NextDaily"] | null;
            /** @description Seconds until the next dailies open. */
            next_deal_in: number;
        };
        /** @description What the player can see. A face-down card is null. */
        View: {
            /** @enum {string} */
            game: "summit" | "sunflower";
            columns: (string | null)[][];
            stock: number;
            score: number;
            /** @enum {string} */
            status: "playing" | "won" | "lost";
            /** @description Summit Solitaire only. */
            open?: string;
            /** @description Summit Solitaire only. */
            run?: number;
            /** @description Mount Sunflower only. By suit. */
            foundations?: {
                [key: string]: number;
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
