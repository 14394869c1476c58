// The gate: one edit in flight, and of a slider's positions only the newest is sent.
// Python owns the state. The browser holds the last one accepted, and the edits not yet sent.
import { canLookAhead, follow, followHand, heldFor, isUpheaval, lookAhead } from "./ahead.mjs";
import { arrays, keepArrays } from "./arrays.mjs";
import { fileAt, forgetAll, keepShown, keepUndos, kept, rekey, undos } from "./kept.mjs";
import { clearMessage, showMessage } from "./messages.mjs";
import { onPaint, repaint } from "./painting.mjs";
import { ask, LockedOut, Refusal } from "./server.mjs";

const RETRY_MS = 1500;
// After this long the page says that the labels are on their way.
const SLOW_MS = 400;
// A slider that has not moved for this long is at rest.
const REST_MS = 50;
// A moving slider goes at most this long without a new answer before one is asked for outright.
const PATIENCE_MS = 120;
const LOST =
  "Commensura’s server is not answering. Your settings are kept, and this page will carry on " +
  "when it is back.";

export const live = {
  /** @type {Answer | null} */
  answer: null,
  // Weights under the hand that Python has not confirmed yet, by column.
  /** @type {Map<string, number>} */
  hand: new Map(),
  dragging: false,
};

const waiting = [];
const listeners = [];
const editListeners = [];
let inFlight = null;
let painted = null;
let lastGesture = null;
let lastDragAnswerAt = -Infinity;
let postponed = 0;

/** @param {(answer: Answer, isNewTable: boolean) => void} listener */
export const onAnswer = (listener) => listeners.push(listener);
// Unlike onAnswer, this hears every answer, and not only those that get painted.
/** @param {(answer: Answer, edit?: Edit) => void} listener */
export const onAccept = (listener) => editListeners.push(listener);
export const isIdle = () => !inFlight && !waiting.length && painted === live.answer;
export const place = () => ({ table: live.answer.table, state: live.answer.state });

/**
 * Edits that share a gesture are undone together.
 * @param {Edit} change
 * @param {{table?: string}} gesture
 */
export function edit(change, gesture = {}) {
  if (!live.answer) return;
  const last = waiting.at(-1)?.edit;
  if (change.kind === "drag") {
    live.hand.set(change.column, change.value);
    followHand(change);
    if (["drag", "touch"].includes(last?.kind) && last.column === change.column) waiting.pop();
  }
  gesture.table ??= live.answer.table;
  submit({ edit: change, gesture, at: performance.now() });
}

export const open = (table) => new Promise((done) => submit({ to: { table }, gesture: {}, done }));

// Goes back to a place that was kept.
export const resume = (to) => submit({ to, gesture: {} });

// Shows an answer that Python has already given, as it gives a room the presenter's step.
/** @param {Answer} ready */
export const take = (ready) => jump({ table: ready.table, state: ready.state }, { ready });

const startAfresh = () => submit({ to: { table: live.answer.table }, afresh: true, gesture: {} });

export const whenIdle = () => new Promise((done) => submit({ done }));

export async function forget() {
  await whenIdle();
  try {
    await ask("forget", { table: live.answer.table });
  } catch (error) {
    return showMessage(error instanceof Refusal ? error.message : LOST);
  }
  forgetAll();
  await jump({ table: "sample" });
  showMessage("Your data has been removed from the server.");
}

const jump = (to, more) => new Promise((done) => submit({ to, done, dropsUndos: true, ...more }));
export const enterLesson = (name, change) => jump({ table: `lesson-${name}` }, { edit: change });
export const leaveLesson = () => jump(kept.parked ?? {});

export const undo = () => submit({ undo: true });

function submit(job) {
  waiting.push(job);
  document.dispatchEvent(new Event("unsettled"));
  repaint();
  sendNext();
}

// Shows a held answer if one brings the picture nearer to the hand. Returns how long the job can
// then wait: a moving slider lives on held answers, and only the position where it rests is sent.
function answerEarly(job) {
  if (waiting.length > 1 || !job.at || job.gesture.table !== live.answer.table) return 0;
  const isNoteUnseen = painted !== live.answer && live.answer.notes.step.length > 0;
  const found = isNoteUnseen ? null : heldFor(job.edit);
  if (found && isUpheaval(found.answer)) return 0;
  if (found) {
    accept(found.answer, job, kept.shown);
    job.isShown = found.isExact;
    document.body.classList.remove("waiting");
    repaint();
  }
  if (!job.isShown && !canLookAhead(job.edit)) return 0;
  const until = Math.min(job.at + REST_MS, lastDragAnswerAt + PATIENCE_MS);
  return until - performance.now();
}

async function sendNext() {
  if (inFlight) return;
  clearTimeout(postponed);
  const wait = waiting.length ? answerEarly(waiting[0]) : 0;
  if (wait > 0) postponed = setTimeout(sendNext, wait);
  if (wait > 0 || !waiting.length) return lookAhead(sendNext);
  const job = waiting.shift();
  inFlight = job;
  // In a lesson, Undo stops short of the work that waits in Explore.
  if (job.undo && (!kept.shown.state.lesson || undos.at(-1)?.state.lesson)) job.to = undos.at(-1);
  // An edit made on one table means nothing on the next.
  const from = job.to ?? (job.edit && job.gesture.table === live.answer?.table ? kept.shown : null);
  const slow = setTimeout(() => document.body.classList.add("waiting"), SLOW_MS);
  if (from) await deliver(job, from);
  clearTimeout(slow);
  if (!waiting.length) document.body.classList.remove("waiting");
  if (
    !waiting.some((next) => next.edit?.kind === "drag" && next.edit.column === job.edit?.column)
  ) {
    live.hand.delete(job.edit?.column);
  }
  inFlight = null;
  job.done?.();
  repaint();
  sendNext();
}

// `from` is a place, or else a table's key or a link, or nothing for whatever the app opens on.
async function deliver(job, from) {
  const start = performance.now();
  const reply = job.ready ?? (await answerTo(job, from));
  if (job.undo) keepUndos(undos.slice(0, -1));
  if (reply instanceof Refusal) return refused(reply, job, from);
  if (job.isShown) return confirmed();
  const lost = !from.state && !job.afresh && (await lostPlaceFor(reply));
  if (!lost) return accept(reply, job, from, performance.now() - start);
  rekey(lost.table, reply.table);
  job.isResumed = true;
  await deliver(job, { ...lost, table: reply.table });
}

// Asks until the server answers.
async function answerTo(job, { table, state, link }) {
  const held = table === live.answer?.table ? [...arrays.keys()] : [];
  for (;;) {
    const question = { table, state, link, edit: job.edit, afresh: job.afresh, held };
    const reply = await ask("answer", question).catch((error) => error);
    const isLockedOut = reply instanceof LockedOut;
    if (!isLockedOut && (reply instanceof Refusal || !(reply instanceof Error))) return reply;
    keepUnsent();
    job.quiet = false;
    showMessage(isLockedOut ? `${reply.message} Your settings are kept in this tab.` : LOST);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

// So that the edits made in an outage outlive a reload, or the loss of their table.
function keepUnsent() {
  if (fileAt(kept.shown?.table)?.isGone) return;
  const unsent = [inFlight, ...waiting].filter(
    (job) => job.edit && job.gesture.table === kept.shown?.table,
  );
  if (unsent.length) keepShown({ ...kept.shown, edits: unsent.map((job) => job.edit) });
}

// This tab's last place in the same file, if the server has lost its table. It may hold edits
// that the server never saw.
async function lostPlaceFor({ table, digest }) {
  const last = kept.files.find((place) => place.digest === digest);
  if (!last || last.table === table) return null;
  const isGone = await ask("holds", { table: last.table }).then(
    () => false,
    (error) => error.gone,
  );
  return isGone ? last : null;
}

/**
 * @param {Answer} answer
 * @param {number} [tookMs] None for an answer that was held.
 */
function accept(answer, job, from, tookMs) {
  const { table, digest, state, header } = answer;
  const before = kept.shown;
  const isChange =
    before &&
    (before.table !== table ||
      JSON.stringify(before.state.analysis) !== JSON.stringify(state.analysis));
  if (isChange && job.gesture && job.gesture !== lastGesture) {
    keepUndos([...undos, { ...before, edits: [] }]);
    lastGesture = job.gesture;
  }
  if (job.undo) lastGesture = null;
  // Only a lesson's own changes are dropped.
  if (job.dropsUndos) keepUndos(undos.filter(({ state }) => !state.lesson));
  answer.glides = !["drag", "touch"].includes(job.edit?.kind);
  answer.isLinked = Boolean(from.link);
  keepArrays(answer.stage, table !== live.answer?.table);
  live.answer = answer;
  follow(answer, job.edit, tookMs);
  if (job.edit?.kind === "drag") lastDragAnswerAt = performance.now();
  keepShown({ table, digest, state, name: header.name, isOwn: header.isOwn });
  for (const listener of editListeners) listener(answer, job.edit);
  if (job.isResumed || answer.isResumed) {
    const offer = { label: "Start afresh", act: startAfresh };
    showMessage(`Your settings for ${header.name} are back.`, offer);
  } else if (!job.quiet) clearMessage();
  const late = job.edit ? [] : (from.edits ?? []);
  waiting.unshift(...late.map((edit) => ({ edit, gesture: { table }, quiet: true })));
}

// Python has now saved the state that a held answer showed. Some panels wait for the gate to rest.
function confirmed() {
  if (painted === live.answer) live.answer = { ...live.answer, repeated: true };
  clearMessage();
}

function refused(refusal, job, from) {
  // Painting the last answer again puts the controls back.
  if (live.answer) live.answer = { ...live.answer, repeated: true };
  if (refusal.gone) keepUnsent();
  const file = refusal.gone && fileAt(from.table);
  if (file) {
    file.isGone = true;
    showMessage(`The server no longer has ${file.name}. Open it again to get your settings back.`);
    const wasShown = !live.answer || job.dropsUndos || from.table === live.answer.table;
    if (wasShown) waiting.unshift({ to: {}, quiet: true });
  } else if (job.to && from.state && !job.undo && !refusal.gone) {
    // Settings kept from before do not fit this file, so it opens on its defaults.
    showMessage(`Your earlier settings could not be used. ${refusal.message}`);
    waiting.unshift({
      ...job,
      to: { table: from.table },
      isResumed: false,
      afresh: true,
      quiet: true,
    });
  } else {
    showMessage(refusal.message);
    if (!live.answer && (from.table || from.link))
      waiting.unshift({ to: fallbackFrom(from), quiet: true });
  }
}

// A first page that cannot be opened gives way to the last one shown, and that to the app's own.
const fallbackFrom = (from) => (kept.shown && from.table !== kept.shown.table ? kept.shown : {});

onPaint(() => {
  if (painted === live.answer) return;
  const isNewTable = painted?.edition !== live.answer.edition;
  painted = live.answer;
  for (const listener of listeners) listener(painted, isNewTable);
});

// What the end of the address asks for, if anything. It is read once and taken off.
function linked() {
  const parts = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
  if (parts.get("view")) return { link: parts.get("view") };
  return parts.get("file") ? { table: parts.get("file") } : null;
}

export function start() {
  const asked = linked();
  const isElsewhere = asked && (asked.link || asked.table !== kept.shown?.table);
  submit(isElsewhere ? { to: asked, gesture: {} } : { to: kept.shown ?? {} });
  // Some other request has met a restart. Asking for the present picture finds out what is lost.
  document.addEventListener(
    "restarted",
    () => isIdle() && kept.shown && submit({ to: kept.shown }),
  );
  addEventListener("hashchange", () => {
    const to = linked();
    if (to) submit({ to, gesture: {} });
  });
}
