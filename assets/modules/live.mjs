// The gate: one request in flight, and of a slider's positions only the newest is sent.
// Python owns the state. The browser holds the last one accepted, and the edits not yet sent.
import { arrays, keepArrays } from "./arrays.mjs";
import { onFrame, repaint } from "./frames.mjs";
import { clearMessage, showMessage } from "./messages.mjs";
import { ask, Refusal } from "./server.mjs";

const KEPT = "commensura";
const RETRY_MS = 1500;
// After this long the page says that the labels are on their way.
const SLOW_MS = 400;
const MOST_UNDOS = 100;
const LOST =
  "Commensura’s server is not answering. Your settings are kept, and this page will carry on " +
  "when it is back.";

export const live = {
  answer: null,
  // Weights under the hand that Python has not confirmed yet, by column.
  hand: new Map(),
  dragging: false,
  history: [],
};

const waiting = [];
const listeners = [];
const editListeners = [];
let inFlight = null;
let painted = null;
let lastGesture = null;
// The settings of a file that the server no longer has, until that file is opened again.
let orphan = null;
// The user's own work, set aside during a lesson.
let parked = null;

export const onAnswer = (listener) => listeners.push(listener);
// Unlike onAnswer, this hears every answer, and not only those that get painted.
export const onAccept = (listener) => editListeners.push(listener);
export const isIdle = () => !inFlight && !waiting.length && painted === live.answer;
export const place = () => ({ table: live.answer.table, state: live.answer.state });

// Edits that share a gesture are undone together.
export function edit(change, gesture = {}) {
  if (!live.answer) return;
  const last = waiting.at(-1)?.edit;
  if (change.kind === "drag") {
    live.hand.set(change.column, change.value);
    if (["drag", "touch"].includes(last?.kind) && last.column === change.column) waiting.pop();
  }
  gesture.table ??= live.answer.table;
  submit({ edit: change, gesture });
}

export function open(table, name) {
  const state = orphan && orphan.name === name ? orphan.state : null;
  return new Promise((done) => submit({ to: { table, state }, gesture: {}, done }));
}

export const whenIdle = () => new Promise((done) => submit({ done }));

export async function forget() {
  await whenIdle();
  try {
    await ask("forget", { table: live.answer.table });
  } catch {
    return showMessage(LOST);
  }
  orphan = parked = null;
  await jump({ table: "sample" });
  showMessage("Your data has been removed from the server.");
}

const jump = (to, name) => new Promise((done) => submit({ to, name, done, forgets: true }));

export function enterLesson(name) {
  if (!live.answer.lesson) parked = { to: place(), name: live.answer.header.name };
  return jump({ table: `lesson-${name}` });
}

export const leaveLesson = () => jump(parked?.to ?? {}, parked?.name);

export const undo = () => submit({ undo: true });

function submit(job) {
  waiting.push(job);
  document.dispatchEvent(new Event("unsettled"));
  repaint();
  sendNext();
}

async function sendNext() {
  if (inFlight || !waiting.length) return;
  const job = (inFlight = waiting.shift());
  if (job.undo) job.to = live.history.pop();
  // An edit made on one table means nothing on the next.
  const question = job.to ?? (job.edit && job.gesture.table === live.answer.table ? place() : null);
  const slow = setTimeout(() => document.body.classList.add("waiting"), SLOW_MS);
  if (question) await deliver(job, question);
  clearTimeout(slow);
  if (!waiting.length) document.body.classList.remove("waiting");
  if (!waiting.some((next) => next.edit?.kind === "drag" && next.edit.column === job.edit?.column)) {
    live.hand.delete(job.edit?.column);
  }
  inFlight = null;
  job.done?.();
  repaint();
  sendNext();
}

async function deliver(job, question) {
  const held = question.table === live.answer?.table ? [...arrays.keys()] : [];
  for (;;) {
    const reply = await ask("answer", { ...question, edit: job.edit, held }).catch((error) => error);
    if (reply instanceof Refusal) return refused(reply, job, question);
    if (!(reply instanceof Error)) return accept(reply, job);
    showMessage(LOST);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

function accept(answer, job) {
  const isNewTable = answer.table !== live.answer?.table;
  const work = (each) => JSON.stringify(each.state.work);
  if (live.answer && job.gesture && job.gesture !== lastGesture) {
    if (isNewTable || work(answer) !== work(live.answer)) {
      live.history = [...live.history.slice(-MOST_UNDOS), place()];
      lastGesture = job.gesture;
    }
  }
  if (job.undo) lastGesture = null;
  if (job.forgets) live.history = [];
  answer.glides = !["drag", "touch"].includes(job.edit?.kind);
  if (orphan?.name === answer.header.name) orphan = null;
  keepArrays(answer.stage, isNewTable);
  live.answer = answer;
  for (const listener of editListeners) listener(answer, job.edit);
  sessionStorage.setItem(KEPT, JSON.stringify({ ...place(), name: answer.header.name, orphan, parked }));
  if (!job.quiet) clearMessage();
}

function refused(refusal, job, question) {
  // Painting the last answer again puts the controls back.
  if (live.answer) live.answer = { ...live.answer, repeated: true };
  const wasShown = !live.answer || job.forgets || question.table === live.answer.table;
  if (refusal.gone && wasShown && question.state) {
    orphan = { name: job.name ?? live.answer.header.name, state: question.state };
    showMessage(`The server no longer has ${orphan.name}. Open it again to get your settings back.`);
    waiting.unshift({ to: {}, quiet: true });
  } else if (job.to?.state && !job.undo) {
    // Settings kept from before do not fit this file, so it opens on its defaults.
    showMessage(`Your earlier settings could not be used. ${refusal.message}`);
    waiting.unshift({ ...job, to: { table: job.to.table }, quiet: true });
  } else {
    showMessage(refusal.message);
    if (!live.answer && (question.table || question.link)) waiting.unshift({ to: {}, quiet: true });
  }
}

onFrame(() => {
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
  const kept = JSON.parse(sessionStorage.getItem(KEPT)) ?? {};
  ({ orphan, parked } = kept);
  const asked = linked();
  const to = asked && (asked.link || asked.table !== kept.table) ? asked : { table: kept.table, state: kept.state };
  submit({ to, name: kept.name });
  addEventListener("hashchange", () => {
    const to = linked();
    if (to) submit({ to, gesture: {} });
  });
}
