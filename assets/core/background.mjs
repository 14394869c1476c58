// Asks Python for what the page still lacks, a moment's work at a time, while the hand is at rest.
import { isIdle, live, onAnswer, place } from "./live.mjs";
import { ask } from "./server.mjs";

const PAUSE_MS = 120;
const RETRY_MS = 2000;

// Each gives its lacks: { kind, name, urgency, drawn(content), progress(now) }.
const sources = [];
/** @type {WeakMap<Answer, string>} */
const subjects = new WeakMap();
let timer = 0;
let asking = false;

// What some cards depend on beside the state. See Extras in components/snapshot.py.
export const extras = {};
export const onLacking = (source) => sources.push(source);

// What every slow result depends on. Names are written in by the browser, and only its own card
// reads the shelf.
/** @param {Answer} answer */
export function subjectOf(answer) {
  if (!subjects.has(answer)) {
    const { analysis, lesson, examples } = answer.state;
    const parts = [answer.table, { ...analysis, naming: null, shelf: null }, lesson, examples];
    subjects.set(answer, JSON.stringify(parts));
  }
  return subjects.get(answer);
}

export function workSoon(delay = PAUSE_MS) {
  clearTimeout(timer);
  timer = setTimeout(work, delay);
}

async function work() {
  if (asking || !live.answer || document.hidden) return;
  if (live.dragging || !isIdle()) return workSoon();
  const lacks = sources.flatMap((source) => source()).sort((a, b) => b.urgency - a.urgency);
  if (!lacks.length) return;
  const subject = subjectOf(live.answer);
  const wanted = lacks.map(({ kind, name }) => [kind, name]);
  asking = true;
  // The gate reports a lost server or table, so a failure here only waits.
  const reply = await ask("work", { ...place(), wanted, extras }).catch(() => null);
  asking = false;
  if (reply && subject === subjectOf(live.answer)) {
    for (const [at, { drawn, progress }] of reply.parts.entries()) {
      if (drawn) lacks[at].drawn(drawn);
      else lacks[at].progress(progress);
    }
  }
  workSoon(reply ? 0 : RETRY_MS);
}

export function start() {
  onAnswer(() => workSoon());
  addEventListener("resize", () => workSoon());
  document.addEventListener("visibilitychange", () => workSoon());
}
