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
  paysForCombos: boolean;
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
  lease?: string;
  best?: number | null;
  player?: string;
  turn?: number;
}

interface Preferences {
  hold: boolean;
  ghost: boolean;
  preview: number;
  sound: boolean;
  gentle: boolean;
  mirrored: boolean;
}

interface PlayPage {
  game: string;
  socket: string;
  geometry: Geometry;
  preferences: Preferences;
  preferencesUrl?: string;
  contest?: {
    code: string;
    turn: number;
    toBeat: number | null;
    revision: string;
    revisionUrl: string;
  };
}

interface Standing {
  rank: number | null;
  name: string;
  score: number | null;
}

interface Standings {
  finished: boolean;
  up_next: string | null;
  standings: Standing[];
  detail: {
    game: string;
    title: string;
    round: number | null;
    rounds: number;
    turn: number | null;
    follows: string | null;
    rival: string | null;
    to_beat: number | null;
    withdrawn: string[];
    podium: { rank: number; score: number; names: string[] }[];
  };
}
