// The data that the server sends. docs/protocol.md describes each field.

type Shape = "I" | "J" | "L" | "O" | "S" | "T" | "Z";
type Action = "left" | "right" | "rotate_cw" | "rotate_ccw" | "soft_drop" | "hard_drop" | "hold";
type Phase = "ready" | "countdown" | "playing" | "paused" | "over";
type Offset = [number, number];

interface Piece {
  shape: Shape;
  x: number;
  y: number;
  turn: number;
}

interface Geometry {
  cells: Record<Shape, Offset[][]>;
  spawns: Record<Shape, Offset>;
  kicks: Record<Shape, Offset[]>;
  clearTime: number;
  comboFactor: number;
}

/** What it takes to draw a game. */
interface Frame {
  board: string[];
  active: Piece | null;
  ghost: number | null;
  next: Shape[];
  hold: Shape | null;
  can_hold: boolean;
  score: number;
  lines: number;
  level: number;
  combo: number;
  placed: number;
  cleared: number[];
  time: number;
  /** Only a challenge has these. `wells` is how many have been finished. */
  challenge?: string;
  marks?: Offset[];
  wells?: number;
  /** In a party: what the score is multiplied by. */
  boost?: number;
}

/** The rows that the whole room has cleared, and how many it needs. */
interface Bar {
  rows: number;
  target: number;
}

interface State extends Frame {
  session: string;
  game: string;
  speed: string;
  steady: boolean;
  phase: Phase;
  reason: string | null;
  ack: number;
  countdown_ms: number;
  time_limit: number | null;
  piece_limit: number | null;
  lease?: string;
  best?: number | null;
  /** At today's round: whether this is the first try. */
  counts?: boolean;
  player?: string;
  turn?: number;
  warm_up?: boolean;
  lead?: number | null;
  /** In a contest: what the total would be if the turn scored nothing. */
  banked?: number;
  /** `gap` is negative if the one who is named is above. */
  chase?: { place: number; name: string; gap: number } | null;
  ready?: boolean;
  bar?: Bar;
}

interface Input {
  seq: number;
  piece: number;
  action: Action;
}

interface ScreenState extends State {
  turn: number;
  place: number | null;
  rival: ({ name: string } & Pick<Frame, "score" | "placed" | "board" | "active">) | null;
}

type Command = Action | "pause" | "restart";
type Keys = Record<Command, string[]>;
/** Null leaves a slot as it is. */
type KeyChanges = Partial<Record<Command, (string | null)[]>>;
type PreferenceChange = Partial<Omit<Preferences, "keys"> & { keys: KeyChanges }>;

interface Timings {
  repeat_delay: number;
  repeat_interval: number;
  soft_drop_interval: number;
}

interface Preferences {
  hold: boolean;
  ghost: boolean;
  preview: number;
  race_best: boolean;
  sound: boolean;
  gentle: boolean;
  mirrored: boolean;
  keys: Partial<Keys>;
  repeat_delay: number | null;
  repeat_interval: number | null;
  soft_drop_interval: number | null;
}

interface PlayPage {
  socket: string;
  geometry: Geometry;
  speedLabels: Record<string, string>;
  gestures: boolean;
  pausesOutOfSight: boolean;
  /** What this game does not let the player choose. */
  fixed: Partial<Preferences>;
  preferences: Preferences;
  preferencesUrl: string;
  defaultKeys: Keys;
  /** On a solo page: who was signed in when it loaded. */
  account?: number | null;
  /** On a solo page: of the result that the player has come back to. */
  lease?: string;
  /** In a contest, nobody may study a paused board. */
  concealsPause?: boolean;
  /** The stack shows only for a moment as each piece lands. */
  hidesStack?: boolean;
  /** A warm-up offers the lesson to whoever needs it. A solo player can ask for it. */
  lesson?: "offered" | "asked" | null;
  /** On the page of Beat this. */
  rival?: RecordedRival;
}

interface RecordedRival {
  score: number;
  framesUrl: string;
  windowMs: number;
  duration: number;
  lockTimes: number[];
}

/** A game, as the ranking screen needs to know it. */
interface ScreenGame {
  geometry: Geometry;
  look: string;
}

interface Standing {
  rank: number | null;
  name: string;
  score: number | null;
  head_start: number;
}

interface TableRow {
  rank: number;
  name: string;
  points: number;
  wins: number;
  badge: string;
}

type TeamRow = Omit<TableRow, "wins">;

/** A turn that is playable, or that started with those and has ended. */
interface WellDetail {
  turn: number;
  entrant: number;
  head_start: number;
  /** What the player's total would be if this turn scored nothing. */
  banked: number;
  boost: number;
  on_phone: boolean;
  is_borrowed: boolean;
  /** It was interrupted, so it is handed over again. */
  comes_back: boolean;
  /** If so, the standings have its score. */
  ended: boolean;
}

interface ClubDetail {
  name: string;
  /** Who won its last night, as a sentence and as entrants. Empty after tonight's first contest. */
  welcome: string;
  holders: number[];
  /** The best turn so far on this contest's terms. */
  record: number | null;
  /** Once the night is over. */
  season: { title: string; rows: (Omit<TableRow, "wins"> & { note: string })[] } | null;
}

interface PartyDetail {
  /** Null once there is none to play. */
  round: {
    number: number;
    challenge: string;
    title: string;
    goal: string;
    music: import("./music/pieces.js").Mood;
    demo: string;
    is_double: boolean;
    /** Without the turns that have yet to end. */
    bar: Bar | null;
  } | null;
  /** By entrant: their boost, or in the end the rounds that they won. */
  notes: Record<number, string | undefined>;
  /** Until somebody has played in the round. `before` is the table without the last one. */
  opening: {
    recap: string;
    before: {
      entrant: number;
      rank: number | null;
      points: number | null;
      gain: number;
      note: string;
    }[];
  } | null;
}

interface Cheer {
  sign: string;
  name: string;
  badge: string;
}

interface Standings {
  finished: boolean;
  up_next: string | null;
  standings: Standing[];
  detail: {
    /** The night's version, once it is over. */
    ended: string | null;
    /** Null if every contest has been discarded. Then only the night's fields are there. */
    contest: string | null;
    game: string;
    title: string;
    stage: string | null;
    left_out: string[];
    play_off: boolean;
    warm_up: boolean;
    party: PartyDetail | null;
    /** More than eight play at once, so the server chooses whose wells are shown. */
    is_a_crowd: boolean;
    /** As this contest stands, and in the night's table once it is finished. */
    teams: TeamRow[];
    teams_tonight: TeamRow[];
    /** Why the winner is ahead of someone with the same total. */
    decided_by: string;
    /** Whether the turns in `wells` are waiting to start together. */
    gathering: boolean;
    wells: WellDetail[];
    /** Until the room goes on without those who are missing, by the server's clock. */
    count: { ends_at: number; missing: string } | null;
    /** When a heat has ended: the entrants who go through, and what comes next. */
    heat: { through: number[]; next: string } | null;
    /** Differs when the server has another address. */
    network: number;
    seated: { name: string; badge: string }[];
    /** How many phones are waiting for the host. */
    waiting: number;
    may_join: boolean;
    next_player: string | null;
    /** The turn that has a highlight to fetch. */
    last_turn: number | null;
    /** In the order of `standings`. */
    rows: {
      entrant: number;
      badge: string;
      team: string | null;
      withdrawn: boolean;
      played: number | null;
      head_starts: number;
      play_offs: number[];
      /** What the player's total is compared with, if anything. */
      against: number | null;
      award: { title: string; text: string } | null;
    }[];
    table: TableRow[];
    tie_break: string;
    club: ClubDetail | null;
  };
}

interface Navigator {
  /** In Chromium, in a secure context. */
  keyboard?: { getLayoutMap(): Promise<Iterable<[string, string]>> };
  /** True in an app on the iOS home screen. */
  standalone?: boolean;
}

// From Django's JavaScript catalog.

declare const django: { catalog: object };
declare function gettext(text: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function interpolate(text: string, values: object, named: true): string;
