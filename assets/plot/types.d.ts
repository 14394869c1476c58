// What a plot is given. Pictures come from components/stage.py.

/** The sliders that stretch something, each with the weight that it was drawn for. */
type Sliders = [name: string, weight: number][];

/** One variable's part in an axis: its line's values, times `along`, times its weight. */
interface Term {
  line: string;
  sliders: Sliders;
  /** With its group's part. */
  weight: number;
  /** Its weight on the baseline. */
  resting: number;
  /** A category has one for each level. */
  along: number | number[];
  centres: number[];
}

interface Axis {
  title: string;
  terms: Term[];
  labels: "none" | "numeric" | "date" | "levels";
}

/** Its tip is relative to the longest arrow at rest. */
interface Arrow {
  label: string;
  tip: number[];
  sliders: Sliders;
}

interface Picture {
  title: string;
  share: string;
  /** Whether it follows the sliders. */
  live: boolean;
  unequal: boolean;
  numbers: number[];
  ellipses: number[];
  x: Axis;
  y: Axis;
  arrows: Arrow[];
  /** Each segment's share of the customers. */
  sizes: number[];
  names: string[];
  links: { from: number; to: number; text: string; strong: boolean }[];
}

interface Ticks {
  sets: [at: number, label: string][][];
  even: boolean;
}

/** A value for each point, by the key of its line. */
type Lines = Map<string, { values: Float32Array | Uint8Array; ticks?: Ticks }>;

interface PlotContent {
  picture: Picture;
  lines: Lines;
  segments: Uint8Array;
  /** Each point's segment on the baseline. Without it nobody has moved. */
  before?: Uint8Array;
  glides?: boolean;
  isSlow?: boolean;
}

/** What can change from one painting to the next with no new content. */
interface Moment {
  /** The weight at which the plot takes its scale. */
  restingWeight(term: Term): number;
  /** Weights that overrule a live picture's, by slider. */
  hand: Map<string, number>;
  dragging: boolean;
  flow: [from: number, to: number] | null;
  /** Up to two customers to ring. */
  marked: ({ lines: Record<string, number> } | null)[];
}

interface PlotListeners {
  onZoom(plot: import("./plot.mjs").Plot, zoom: Zoom): void;
  /** `x` and `y` are in the window. */
  onHover(target: { point: number; x: number; y: number } | null): void;
  onPick(target: { point: number } | null): void;
}

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
type Numbers = Float32Array | Float64Array | number[];

/** In the page's pixels. Segment 0 is not drawn. */
interface Points {
  xs: Numbers;
  ys: Numbers;
  segments: Uint8Array;
}

interface Look {
  radius: number;
  /** The canvas's pixels to one of the page's. */
  ratio: number;
  fringe?: Uint8Array | null;
  flow?: Moment["flow"];
}

interface Zoom {
  factor: number;
  x: number;
  y: number;
}

interface Extent {
  low: number;
  span: number;
  everyone: number[];
}

/** Its arrays are in base64. */
interface Thumbnail {
  label: string;
  xs: string;
  ys: string;
  segments: string;
}
