// What components/opinions/findings.py says about a room's answers.

interface RoomPicture extends Thumbnail {
  // Of each point, in a small table.
  names: string[];
  // Flags the customers that the room disagrees on.
  fringe?: string;
}

// Places run from 0 to 1.
interface RateSpread {
  label: string;
  step: string;
  range: string;
  dots: { at: number; level: number; isCounted: boolean }[];
  tallest: number;
  ticks: { at: number; text: string }[];
  marks: { kind: string; at: number; name: string; text: string }[];
}

interface RoomFindings {
  headline: string;
  detail: string;
  spreads: RateSpread[];
  campsTitle: string;
  camps: { people: string; view: string; moved: string; picture: RoomPicture }[];
  agreed: { title: string; count: string; key: string; most: string; picture: RoomPicture };
}
