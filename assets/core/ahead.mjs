// Answers for the positions that the hand has visited or is about to reach, on one slider.
// They share a `track`: their states differ only in that slider's weight, so any can follow any.
import { arrays } from "./arrays.mjs";
import { decoded } from "./decoding.mjs";
import { ask } from "./server.mjs";

const MOST_HELD = 128;
// Where one answer takes longer than this, a wrong guess would keep a real request waiting.
const SLOWEST_MS = 120;
// A request is for about this much work.
const REQUEST_MS = 50;
const MOST_A_REQUEST = 8;
// How far ahead of a moving hand answers are wanted.
const HORIZON_MS = 300;
// The hand's speed is taken over this long.
const TRAIL_MS = 150;
const FRAME_MS = 17;
// Segments are numbered up to 20, and 0 is none.
const NUMBERS = 21;
// Around a hand at rest, in the direction that it last went.
const NEARBY = [1, -1, 2, -2, 3, -3];

/** @type {Map<number, Answer>} By position. */
const held = new Map();
/** @type {Answer | null} */
let shown = null;
/** @type {{at: number, position: number}[]} The hand's latest moves in one direction. */
let trail = [];
let direction = 1;
// The time that an answer takes on this track. It is unknown until one has been timed.
let paceMs = Infinity;
let isAsking = false;

const positionOf = (weight) => Math.round(shown.weights.steps * Math.log10(weight));

/** @param {Edit} [edit] */
const isOnTrack = (edit) => edit?.kind === "drag" && edit.column === shown?.track?.slider;

/** @param {Edit} edit */
export const canLookAhead = (edit) => isOnTrack(edit) && paceMs < SLOWEST_MS;

// One stall says little about the next answer.
function notePace(ms) {
  paceMs = Number.isFinite(paceMs) ? (2 * paceMs + Math.min(ms, 1.5 * paceMs)) / 3 : ms;
}

/**
 * It is held without what belongs to one step: the notes on that step, and the arrays sent with it.
 * @param {Answer} answer
 */
function hold(answer) {
  const { track, notes, stage } = answer;
  if (!track || track.key !== shown.track?.key) return;
  held.set(track.position, {
    ...answer,
    notes: { ...notes, step: [] },
    stage: { ...stage, arrays: {} },
  });
  if (held.size <= MOST_HELD) return;
  const distance = (position) => Math.abs(position - shown.track.position);
  held.delete([...held.keys()].reduce((a, b) => (distance(a) > distance(b) ? a : b)));
}

/**
 * Hears of each answer that the page accepts.
 * @param {Answer} answer
 * @param {Edit} [edit]
 * @param {number} [tookMs] None for an answer that was held.
 */
export function follow(answer, edit, tookMs) {
  if (answer.track?.key !== shown?.track?.key) {
    held.clear();
    [trail, paceMs] = [[], Infinity];
  }
  shown = answer;
  if (!isOnTrack(edit) || tookMs === undefined) return;
  hold(answer);
  notePace(tookMs);
}

/** @param {Edit} edit */
export function followHand(edit) {
  if (!isOnTrack(edit)) return;
  const position = positionOf(edit.value);
  const way = Math.sign(position - (trail.at(-1)?.position ?? shown.track.position));
  if (way === -direction) [direction, trail] = [way, trail.slice(-1)];
  trail = [...recentMoves(), { at: performance.now(), position }];
}

const recentMoves = () => trail.filter(({ at }) => performance.now() - at < TRAIL_MS);

// In positions a millisecond.
function speed() {
  const moves = recentMoves();
  if (moves.length < 2) return 0;
  const [first, last] = [moves[0], moves.at(-1)];
  return Math.abs(last.position - first.position) / Math.max(FRAME_MS, last.at - first.at);
}

/**
 * The held answer for the hand's position, or else the last that a moving hand has passed.
 * @param {Edit} edit
 * @returns {{answer: Answer, isExact: boolean} | null}
 */
export function heldFor(edit) {
  if (!isOnTrack(edit)) return null;
  const [from, to] = [shown.track.position, positionOf(edit.value)];
  const way = Math.sign(to - from);
  for (let position = to; way * (position - from) > 0; position -= way) {
    const answer = held.get(position);
    if (answer) return { answer: { ...answer }, isExact: position === to };
    if (!speed()) break;
  }
  return null;
}

/**
 * Whether some segment would take another's colour. Only then has Python a note on the step.
 * @param {Answer} answer
 */
export function isUpheaval(answer) {
  const [before, after] = [shown, answer].map(({ stage }) => decoded(stage.segments));
  const [left, joined, flows] = [NUMBERS, NUMBERS, NUMBERS ** 2].map((n) => new Int32Array(n));
  for (let i = 0; i < before.length; i++) {
    left[before[i]]++;
    joined[after[i]]++;
    if (before[i] !== after[i]) flows[before[i] * NUMBERS + after[i]]++;
  }
  return flows.some(
    (count, at) => 2 * count > Math.max(left[Math.floor(at / NUMBERS)], joined[at % NUMBERS]),
  );
}

// Those that a moving hand will reach once they have come, spaced so that Python can keep up.
function positionsAhead(hand, count) {
  const [pace, found] = [speed(), []];
  const stride = Math.max(1, pace * paceMs);
  const horizon = Math.max(NEARBY.length, pace * HORIZON_MS);
  let due = pace * (count * paceMs + FRAME_MS);
  for (let steps = 1; found.length < count && (found.length || steps <= horizon); steps++) {
    const position = hand + direction * steps;
    if (held.has(position)) due = Math.max(due, steps + stride);
    else if (steps >= Math.round(due)) {
      found.push(position);
      due = Math.max(due, steps - 0.5) + stride;
    }
  }
  return found;
}

function wantedPositions() {
  const hand = recentMoves().at(-1)?.position ?? Math.round(shown.track.position);
  const countIn = (ms) => Math.min(MOST_A_REQUEST, Math.ceil(ms / paceMs));
  const isWanted = (position) => Math.abs(position) <= shown.weights.steps && !held.has(position);
  if (!speed()) {
    const around = NEARBY.map((steps) => hand + direction * steps);
    return around.filter(isWanted).slice(0, countIn(REQUEST_MS));
  }
  // Python idles between requests, so a longer one is better where its delay skips no position.
  const [few, many] = [1, 2].map((times) => positionsAhead(hand, countIn(times * REQUEST_MS)));
  return (many[0] === few[0] ? many : few).filter(isWanted);
}

/**
 * One request at a time. A failure is left for the gate to meet and report.
 * @param {() => void} onArrival
 */
export async function lookAhead(onArrival) {
  if (isAsking || !shown?.track || paceMs >= SLOWEST_MS) return;
  const positions = wantedPositions();
  if (!positions.length) return;
  const [{ table, state, track }, start] = [shown, performance.now()];
  isAsking = true;
  const question = { table, state, positions, held: [...arrays.keys()] };
  const { answers } = await ask("ahead", question).catch(() => ({ answers: [] }));
  isAsking = false;
  const useful = answers.filter((answer) => answer.track?.key === shown.track?.key);
  if (useful.length) notePace((performance.now() - start) / answers.length);
  useful.forEach(hold);
  if (useful.length || track.key !== shown.track?.key) onArrival();
}
