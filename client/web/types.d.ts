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
  opening_by_computer?: boolean;
  replaced_at?: number;
};
/** A pass is null. */
type Move = Cell | null;
type Position = { board: string[]; turn: Side };
type OpeningStep = {
  step: string;
  left?: number;
  within?: number;
  outside?: number;
  choices?: string[];
  most?: number;
  count?: number;
  cells?: Cell[];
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
  turn_ms?: number;
  ply: number;
  players: Record<Side, Player | null>;
  rated?: boolean;
  tournament?: string;
  watch_only?: boolean;
  unsettled?: boolean;
}

/** A row of `mine`. */
type OwnGame = Summary & { you: Side; your_turn: boolean; deadline_ms: number | null; token?: string };

interface GameRecord extends Summary {
  type: "record";
  seq: number;
  moves: Move[];
  position?: Position;
  proposed?: Cell[];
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
  stone?: Side;
  turn: Side | null;
  board: string[];
  last: Cell | null;
  clock: { x: number; o: number; increment_ms: number } | null;
  clock_stopped?: boolean;
  withdrawn?: boolean;
  deadline_ms: number | null;
  offer: { kind: string; by: Side; setup?: number } | null;
  result: Result | null;
  puzzle?: {
    number: number;
    difficulty: number;
    kind: string;
    moves: number;
    moves_left: number;
    skill: number;
  };
  from_setup?: boolean;
  forbidden?: Cell[];
  opening?: OpeningStep;
  token?: string;
}

type Waiting = {
  type: "waiting";
  game: string;
  token: string;
  fill_ms: number | null;
  turn_ms?: number;
  deadline_ms?: number;
  invitation?: boolean;
  watch?: string;
  to?: string;
};
type ChatLine = {
  type: "chat";
  number?: number;
  seat: Side | null;
  name: string;
  text: string;
  account?: boolean;
  bot?: boolean;
};
type Named = { name: string; account?: boolean; bot?: boolean; computer?: string | null };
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
type Challenge = {
  type: "challenge";
  game: string;
  from: string;
  rules: Rules;
  clock: Control | null;
  turn_ms?: number;
  rated: boolean;
};
type Judgement = {
  chance: number;
  best: Cell;
  verdict: "mistake" | "missed_win" | "losing" | null;
  overlooked?: string | null;
  line?: Move[];
};
type AnalysisLine = { moves: Cell[]; chance: number; winner?: Side; plies?: number };
type Analysis = {
  type: "analysis";
  chance: number;
  depth: number;
  final: boolean;
  result: Result | null;
  forbidden: Cell[];
  lines: AnalysisLine[];
};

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

type Top = { type: "top"; players: (Person & { rating: number; games: number; provisional: boolean })[] };
type Who = { type: "who"; guests: number; players: (Person & { game: string | null })[] };

type Message = { id?: number } & (
  | State
  | GameRecord
  | Waiting
  | ChatLine
  | { type: "games"; games: Summary[]; next: string | null }
  | Profile
  | Challenge
  | Tournament
  | { type: "tournaments"; tournaments: Tournament[] }
  | { type: "challenge_over"; game: string; reason: string }
  | { type: "account"; name: string; key: string; games: string[] }
  | Top
  | Who
  | { type: "review"; moves: Judgement[] }
  | Analysis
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
  /** It is a correspondence game. */
  days?: boolean;
  /** Its token came in a private link. */
  linked?: boolean;
  /** The rematch. */
  next?: string;
  rules?: Rules;
  opponent?: Player | null;
  outcome?: "won" | "lost" | "drawn" | "aborted" | "over";
  side?: Side;
  /** No opening can change that side any more. */
  settled?: boolean;
  /** The one that holds the seat. */
  account?: string;
}

interface Wishes {
  opponent: string;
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

/** How the player has done against the computer's levels, and in puzzles. */
interface Progress {
  /** The one that is suggested, and the losses in a row at it. */
  level: number;
  losses: number;
  results: Record<string, [won: number, lost: number]>;
  skill: number;
}

/** An analysis board, as the tab's history keeps it. */
interface KeptStudy {
  rules: Rules;
  position?: Position;
  tree: TreeRow[];
  /** The row that is shown. */
  at: number;
  /** Of the tree's main line. */
  review?: Judgement[];
  /** What happens first: a line is played out, or the review's turning point after that row is taught. */
  line?: Move[];
  lesson?: "try" | "show";
}

/** What this browser has to do with a tournament. */
interface Part {
  organiser?: string;
  account?: string;
  withdrawn?: boolean;
  token?: string;
  nonce?: string;
  name?: string;
}

type Fields = Record<string, string>;
type Route = { path: string; name: string; query: URLSearchParams };
type TreeRow = [parent: number, move: Move, comment?: string];
type FileGame = { record: GameRecord; warning?: string; tree?: TreeRow[] };
/** The games of one part of a file. `first` counts those before it. */
type OpenedFile = { name: string; total: number; parts: number; part: number; first: number; games: FileGame[] };

/** What the page that is shown has fetched. */
interface PageData {
  waiting?: Summary[];
  playing?: Summary[];
  /** How many pages of a list the player has asked for, and whether there are more. */
  pages?: number;
  more?: boolean;
  allOwn?: boolean;
  top?: Top;
  who?: Who;
  profile?: Profile;
  history?: Finished[];
  tournament?: Tournament;
  listed?: Tournament[];
  own?: Tournament[];
  missing?: string;
  progress?: string;
  file?: OpenedFile;
  study?: import("./pages/study.js").Study;
  replay?: import("./state/session.js").Session;
}

interface Page {
  view(data: PageData): Tag;
  open?(): void;
  close?(data: PageData): void;
  refresh?(data: PageData): Promise<void>;
  everyMs?: number;
}

interface Dialog {
  title: string;
  action: string;
  fields: Fields;
  body(fields: Fields): Child;
  /** It stays open if this gives an error. */
  submit(fields: Fields): string | undefined | Promise<string | undefined>;
  error?: string;
}

interface App {
  route: Route;
  /** One of these two is shown. */
  shown?: import("./state/session.js").Session;
  page?: Page;
  sessions: Set<import("./state/session.js").Session>;
  /** These three are the shown page's own. */
  data: PageData;
  fields: Fields;
  error: string;
  dialog?: Dialog;
  busy: Set<string>;
  news: string[];
  challenges: Map<string, Challenge>;
  /** Those that were running at the last login. */
  accountGames: string[];
  /** The player's correspondence games, the most urgent first. */
  correspondence: OwnGame[];
  /** When to ask for them again. */
  correspondenceStaleAt: number;
  sounds: ("move" | "start" | "end" | "offer" | "low")[];
  motd?: string;
  about: { url: string | null; outdated: boolean };
}

// What a view returns.
type Props = Record<string, string | number | boolean | undefined | Listener>;
type Listener = { take(subject: unknown): unknown }["take"];
type Tag = { tag: string; props: Props; children: (Tag | string | false | null | undefined)[] };
type Child = Tag["children"][number] | Child[];
