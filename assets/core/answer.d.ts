// What components/answers.py sends. Each panel's part comes from that panel's `describe`.
interface Answer {
  table: string;
  /** The same for a file whenever it is opened. */
  digest: string;
  /** The state is the one that this browser left the file in. */
  isResumed: boolean;
  /** Changes with the table, and with how it is read. */
  edition: string;
  state: PageState;
  /** Null where no answers are asked for ahead. See `track_of`. */
  track: { slider: string; position: number; key: string } | null;
  header: { name: string; size: string; isSample: boolean; isShipped: boolean; isOwn: boolean };
  /** The name of each file that can be saved. */
  export: Record<string, string>;
  settings: {
    assumes: string;
    about: string;
    isDirected: boolean;
    isQuick: boolean;
    ignoresWeights: boolean;
  };
  weights: Weights;
  headline: { count: string; of: string; detail: string; changed: boolean };
  stage: {
    rows: number;
    arrays: Record<string, { bytes?: string; floats?: string; ticks?: Ticks }>;
    baseline: string;
    segments: string;
    /** How many of those the plots draw. */
    points: number;
    pictures: Picture[];
    key: string;
    rings: boolean;
  };
  segments: { sizes: Size[]; flows: Flow[]; more: string };
  purpose: {
    /** Null while the background works it out. */
    explained: string | null;
    headings: string[];
    /** By segment number, one for each heading. */
    figures: Record<number, [text: string, detail: string][]>;
  };
  lesson: Lesson | null;
  notes: { result: Note[]; step: Note[] };
  /** The user's descriptions and actions, by segment number. */
  words: Record<string, Record<string, string>>;
  // The browser adds these.
  glides?: boolean;
  isLinked?: boolean;
  repeated?: boolean;
}

/** Only the parts that scripts read. The whole goes back to Python untouched. */
interface PageState {
  analysis: {
    reading: { sheet: unknown; separator: unknown; header_row: unknown; extra_rows: unknown };
    recipe: Recipe;
    baseline: Recipe;
    naming: unknown;
    title?: string;
    words?: string;
    outcome?: string;
    value?: string;
    shelf?: { name: string; suggested?: boolean }[];
  };
  view: { mode: "two" | "overview" | "pairs"; x: string; y: string; touched: string };
  lesson: unknown;
  examples?: unknown;
}

interface Recipe {
  scaler: string;
  method: string;
  k: number;
  target?: string;
  variables: {
    column: string;
    on: boolean;
    weight: number;
    log: boolean;
    outliers: string;
    unit: unknown;
  }[];
}

interface Edit {
  kind: string;
  column?: string;
  setting?: string;
  value?: any;
}

interface Size {
  number: number;
  name: string;
  size: string;
  share: string;
  length: number;
  change: string;
}

interface Flow {
  source: number;
  target: number;
  size: string;
  length: number;
}

interface Note {
  text: string;
  warning: boolean;
  cures: Cure[];
}

interface Cure {
  label: string;
  hint: string;
  edit?: Edit;
  opens?: string;
}

interface Lesson {
  name: string;
  title: string;
  progress: string;
  step: number;
  revealed: boolean;
  priced: string;
  ask: string;
  choices: string[];
  /** Its place among the choices. Null before Reveal, and for a matter of opinion. */
  right: number | null;
  tell: string;
  onward: { label: string; lesson?: string; file?: string };
  isFirst: boolean;
  /** The lesson before this one. */
  earlier: string | null;
  strayed: boolean;
  turns: boolean;
  finished: boolean;
  figure: LessonFigure | null;
}

interface LessonFigure {
  title: string;
  headings: string[];
  rows: string[][];
  bars: number[] | null;
  marked: string;
  pictures: Thumbnail[];
}
