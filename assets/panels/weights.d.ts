// What components/weights.py sends.
interface Weights {
  rows: WeightRow[];
  /** Of the rows that are on. */
  figures: RowFigures[];
  steps: number;
  reference: string;
  inUse: [name: string, label: string][];
  showsRates: boolean;
  /** The words under the list. */
  key: string;
  isSearchable: boolean;
  isGroupable: boolean;
  offers: { name: string; label: string; hint: string }[];
  scales: { words: string; label: string; scales: ScaleOnOffer[] } | null;
}

interface ScaleOnOffer {
  name: string;
  remark: string;
  items: { name: string; label: string; isReversed: boolean }[];
}

/** A variable, or a group if it has `members`. */
interface WeightRow {
  name: string;
  label: string;
  remark: string;
  takesLog?: boolean;
  takesCentring?: boolean;
  isOther?: boolean;
  group?: string;
  members?: string[];
}

interface RowFigures {
  name: string;
  weight: number;
  typed: string;
  share: string;
  log: boolean;
  centred: boolean;
  rate: Record<"step" | "before" | "amount" | "after", string> | null;
}
