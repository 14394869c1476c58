// Chooses, from the ticks that Python offers in original units, those that have room.
import { place } from "./geometry.mjs";

const LETTER = 6.5;
const ENOUGH = 4;

export function chooseTicks({ sets, even }, term, weight, [low, high], scale, isUpright) {
  const room = (label) => (isUpright ? (even ? 24 : 18) : 12 + LETTER * Math.max(2, label.length));
  const clash = (a, b) => Math.abs(a.at - b.at) * scale < (room(a.label) + room(b.label)) / 2;
  let chosen = [];
  for (const set of sets) {
    const positions = place([term], () => weight, () => set.map(([at]) => at), new Float64Array(set.length));
    const inView = set
      .map(([, label], i) => ({ at: positions[i], label }))
      .filter(({ at }) => at >= low && at <= high);
    if (!even) {
      for (const tick of inView) if (!chosen.some((other) => clash(tick, other))) chosen.push(tick);
    } else if (inView.some((tick, i) => i > 0 && clash(tick, inView[i - 1]))) {
      break;
    } else {
      chosen = inView;
    }
    if (chosen.length >= ENOUGH) break;
  }
  return { tickvals: chosen.map(({ at }) => at), ticktext: chosen.map(({ label }) => label) };
}
