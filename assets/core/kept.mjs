// What this browser tab remembers through a reload, and through a restart of the server.
// A place is a table's key, digest and name with a state. It may hold `edits` that never arrived.
const PLACES = "commensura";
const UNDOS = "commensura-undos";
const MOST_FILES = 8;
const MOST_UNDOS = 100;

const read = (key) => JSON.parse(sessionStorage.getItem(key));

export const kept = {
  shown: null,
  // The user's own analysis, set aside during a lesson.
  parked: null,
  // The last place in each of the user's own files, newest first.
  files: [],
  ...read(PLACES),
};

// The places that Undo goes back to, oldest first.
export let undos = read(UNDOS) ?? [];

export const fileAt = (table) => kept.files.find((place) => place.table === table);

function write(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keepUndos(places) {
  undos = places.slice(-MOST_UNDOS);
  // Where storage is short, only the latest outlive a reload.
  let some = undos;
  while (!write(UNDOS, some) && some.length) some = some.slice(Math.ceil(some.length / 2));
}

export function keepShown(place) {
  if (place.state.lesson && kept.shown && !kept.shown.state.lesson) kept.parked = kept.shown;
  if (place.isOwn)
    kept.files = [place, ...kept.files.filter(({ digest }) => digest !== place.digest)].slice(
      0,
      MOST_FILES,
    );
  kept.shown = place;
  if (write(PLACES, kept)) return;
  sessionStorage.removeItem(UNDOS);
  write(PLACES, kept);
}

// A file that is opened again has a new key.
export function rekey(old, table) {
  const moved = (place) => (place?.table === old ? { ...place, table } : place);
  kept.shown = moved(kept.shown);
  keepUndos(undos.map(moved));
}

export function forgetAll() {
  Object.assign(kept, { shown: null, parked: null, files: [] });
  keepUndos([]);
}
