// Chooses, from the ticks that Python offers in original units, those that have room.

import { theme } from "../core/theme.mjs";
import { project } from "./geometry.mjs";

const LETTER = 6.5;
const ENOUGH = 4;

/**
 * @param {Ticks} offered
 * @param {any[]} held Ticks to keep while they still fit, so that labels do not flicker in a drag.
 * @param {Term} term
 * @param {number} weight
 * @param {readonly number[]} range
 */
export function chooseTicks({ sets, even }, held, term, weight, [low, high], scale, isUpright) {
  const room = (label) => (isUpright ? (even ? 24 : 18) : 12 + LETTER * Math.max(2, label.length));
  const clash = (a, b) =>
    Math.abs(a.at - b.at) * scale < (theme.size * (room(a.label) + room(b.label))) / 2;
  const crowded = (ticks) => ticks.some((tick, i) => i > 0 && clash(tick, ticks[i - 1]));
  const inView = (set) => {
    const positions = project(
      [term],
      () => weight,
      () => set.map(([at]) => at),
      new Float64Array(set.length),
    );
    const ticks = set.map((offered, i) => ({ at: positions[i], label: offered[1], offered }));
    // There is no margin on the right for half a label to hang over.
    const overhang = (label) =>
      (isUpright ? 0 : (theme.size * LETTER * label.length) / 2 - 4) / scale;
    return ticks.filter(({ at, label }) => at >= low && at + Math.max(0, overhang(label)) <= high);
  };
  let chosen = inView(held.map(({ offered }) => offered));
  if (chosen.length > 1 && !crowded(chosen)) return chosen;
  chosen = [];
  for (const set of sets) {
    const ticks = inView(set);
    if (even && crowded(ticks)) break;
    if (even) chosen = ticks;
    else
      for (const tick of ticks) if (!chosen.some((other) => clash(tick, other))) chosen.push(tick);
    if (chosen.length >= ENOUGH) break;
  }
  return chosen.sort((a, b) => a.at - b.at);
}
