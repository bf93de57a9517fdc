// The messages of docs/protocol.md, as far as the page reads them.
type Side = "x" | "o";
type Cell = [row: number, col: number];
type Rules = { rows: number; cols: number; k: number; variant: string; opening?: string };
type Control = { base_ms: number; increment_ms: number };
type Player = {
  name: string;
  computer: string | null;
  connected: boolean;
  account?: boolean;
  bot?: boolean;
  rating?: number;
  provisional?: boolean;
};
type Result = {
  winner: Side | null;
  reason: string;
  forfeit?: string;
  line?: Cell[];
  rating_change?: Record<Side, number>;
};

interface Summary {
  game: string;
  status: "waiting" | "playing" | "over";
  rules: Rules;
  clock: Control | null;
  ply: number;
  players: Record<Side, Player | null>;
  rated?: boolean;
  tournament?: string;
  watch_only?: boolean;
}

interface GameRecord extends Summary {
  type: "record";
  seq: number;
  moves: Cell[];
  setup: number;
  times_ms: number[] | null;
  text?: string;
  result: Result | null;
}

interface State extends Omit<Summary, "clock"> {
  type: "state";
  event: string;
  seq: number;
  you: Side | null;
  actions: string[];
  turn: Side | null;
  board: string[];
  last: Cell | null;
  clock: { x: number; o: number; increment_ms: number } | null;
  clock_stopped?: boolean;
  withdrawn?: boolean;
  deadline_ms: number | null;
  offer: { kind: string; by: Side; setup?: number } | null;
  result: Result | null;
  forbidden?: Cell[];
  opening?: { step: "place"; left: number } | { step: "choose"; choices: string[] };
  token?: string;
}

type Waiting = {
  type: "waiting";
  game: string;
  token: string;
  fill_ms: number | null;
  invitation?: boolean;
  watch?: string;
  to?: string;
};
type Chat = { type: "chat"; seat: Side | null; name: string; text: string; account?: boolean; bot?: boolean };
type Person = { name: string; bot?: boolean };
type Finished = Summary & { result: Result; ended: string };
type Rating = {
  rules: Rules;
  rating: number;
  deviation: number;
  provisional: boolean;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  trail: number[];
};
type Profile = Person & { type: "profile"; since: string; online: boolean; ratings: Rating[] };
type Challenge = { type: "challenge"; game: string; from: string; rules: Rules; clock: Control | null; rated: boolean };
type Judgement = { chance: number; best: Cell; verdict: "mistake" | "missed_win" | "losing" | null };

interface Standing extends Person {
  rank: number;
  account?: boolean;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  tiebreak: number;
  withdrawn: boolean;
  connected?: boolean;
  against?: (number | null)[];
}

interface Tournament {
  type: "tournament";
  tournament: string;
  title: string;
  system: string;
  status: "open" | "running" | "over" | "cancelled";
  rules: Rules;
  clock: Control | null;
  rated?: boolean;
  accounts_only?: boolean;
  round: number;
  rounds: number;
  rounds_asked?: number;
  games_total?: number;
  games_done: number;
  records: number;
  start_ms: number | null;
  end_ms: number | null;
  entrants: number;
  standings: Standing[];
  boards?: {
    game: string;
    x: string;
    o: string;
    x_account?: boolean;
    o_account?: boolean;
    board: string[];
    last: Cell | null;
  }[];
  token?: string;
  name?: string;
}

type Message = { id?: number } & (
  | State
  | GameRecord
  | Waiting
  | Chat
  | { type: "games"; games: Summary[]; next: string | null }
  | Profile
  | Challenge
  | Tournament
  | { type: "tournaments"; tournaments: Tournament[] }
  | { type: "challenge_over"; game: string; reason: string }
  | { type: "account"; name: string; key: string; games: string[] }
  | { type: "top"; players: (Person & { rating: number; games: number; provisional: boolean })[] }
  | { type: "who"; guests: number; players: (Person & { game: string | null })[] }
  | { type: "review"; moves: Judgement[] }
  | { type: "hint"; row: number; col: number }
  | { type: "welcome"; motd?: string }
  | { type: "error" | "notice"; code: string; message: string }
  | { type: "bye"; reason: string; message: string }
  | { type: "ok" | "pong" }
);
type Ask = { type: string; [field: string]: unknown };

// What the page keeps.
type Score = { own: number; other: number };

/** A game in which this browser has had a seat. */
interface Seat {
  at: number;
  token?: string;
  nonce?: string;
  play?: Ask;
  score?: Score;
  /** The rematch. */
  next?: string;
  rules?: Rules;
  opponent?: Player | null;
  outcome?: "won" | "lost" | "drawn" | "aborted";
}

interface Wishes {
  opponent: string;
  level: string;
  rows: number;
  cols: number;
  k: number;
  variant: string;
  opening: string;
  clock: string;
  seat: string;
  room: string;
}

interface Preferences {
  name: string;
  level: string;
  quiet: boolean;
  muted: boolean;
  rated?: boolean;
  wishes?: Wishes;
}

/** What this browser has to do with a tournament. */
interface Part {
  organiser?: string;
  withdrawn?: boolean;
  token?: string;
  nonce?: string;
  name?: string;
}

/** What main.js lends to a page. */
interface Host {
  start(play: Ask): void;
  replay(record: GameRecord, warning: string): void;
  follow(link: import("./link.js").Link, message?: Message): void;
  go(path: string): void;
  /** The table that plays this browser's games in the tournament. With `enters`, one is made. */
  entry(tournament: string, enters?: boolean): import("./table.js").Table | undefined;
}

interface View {
  element: HTMLElement;
  update?(): void;
  close?(): void;
}
