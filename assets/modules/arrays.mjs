// The per-point arrays that Python sends once, by key.
const SPARE = 24;
export const arrays = new Map();

export function decoded(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

export function keepArrays(stage, isNewTable) {
  if (isNewTable) arrays.clear();
  for (const [key, { bytes, floats, ticks }] of Object.entries(stage.arrays)) {
    const values = bytes ? decoded(bytes) : new Float32Array(decoded(floats).buffer);
    arrays.set(key, { values, ticks });
  }
  const terms = stage.pictures.flatMap(({ x, y }) => [...x.terms, ...y.terms]);
  const inUse = new Set([stage.baseline, ...terms.map((term) => term.line)]);
  const spare = [...arrays.keys()].filter((key) => !inUse.has(key));
  for (const key of spare.slice(0, -SPARE)) arrays.delete(key);
}
