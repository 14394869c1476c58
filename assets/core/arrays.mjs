// The per-point arrays that Python sends once, by key.
import { decoded, decodedFloats } from "./decoding.mjs";

const SPARE = 24;
/** @type {Lines} */
export const arrays = new Map();

/**
 * @param {Answer["stage"]} stage
 * @param {boolean} isNewTable
 */
export function keepArrays(stage, isNewTable) {
  if (isNewTable) arrays.clear();
  for (const [key, { bytes, floats, ticks }] of Object.entries(stage.arrays)) {
    const values = bytes ? decoded(bytes) : decodedFloats(floats);
    arrays.set(key, { values, ticks });
  }
  const terms = stage.pictures.flatMap(({ x, y }) => [...x.terms, ...y.terms]);
  const inUse = new Set([stage.baseline, ...terms.map((term) => term.line)]);
  const spare = [...arrays.keys()].filter((key) => !inUse.has(key));
  for (const key of spare.slice(0, -SPARE)) arrays.delete(key);
}
