// The messages of docs/protocol.md, as far as the page reads them.
type Side = "x" | "o";
type Cell = [row: number, col: number];
type Rules = { rows: number; cols: number; k: number; variant: string; opening?: string };
type Control = { base_ms: number; increment_ms: number };
type Player = { name: string; computer: string | null; connected: boolean };
type Result = { winner: Side | null; reason: string; line?: Cell[] };

interface Summary {
  game: string;
  status: "waiting" | "playing" | "over";
  rules: Rules;
  clock: Control | null;
  ply: number;
  players: Record<Side, Player | null>;
}

interface GameRecord extends Summary {
  type: "record";
  seq: number;
  moves: Cell[];
  setup: number;
  times_ms: number[] | null;
  result: Result | null;
}

interface State extends Omit<Summary, "clock"> {
  type: "state";
  event: string;
  seq: number;
  you: Side | null;
  turn: Side | null;
  board: string[];
  last: Cell | null;
  clock: { x: number; o: number; increment_ms: number } | null;
  clock_stopped?: boolean;
  deadline_ms: number | null;
  offer: { kind: string; by: Side; setup?: number } | null;
  result: Result | null;
  forbidden?: Cell[];
  opening?: { step: "place"; left: number } | { step: "choose"; choices: string[] };
  token?: string;
}

type Waiting = { type: "waiting"; game: string; token: string; fill_ms: number | null; invitation?: boolean };
type Chat = { type: "chat"; seat: Side | null; name: string; text: string };
type Message = { id?: number } & (
  | State
  | GameRecord
  | Waiting
  | Chat
  | { type: "games"; games: Summary[]; next: string | null }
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
  wishes?: Wishes;
}

interface View {
  element: HTMLElement;
  update?(): void;
  close?(): void;
}
