// Arrays travel from Python as base64. See `encoded` in components/native.py.

/** @param {string} text */
export function decoded(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** @param {string} text */
export const decodedFloats = (text) => new Float32Array(decoded(text).buffer);
