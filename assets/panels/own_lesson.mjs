// The editor of a teacher's own lesson. Python makes each change to the steps; the words are typed
// here, and the draft stays in this browser until it is saved as a file.
import { byId, element, fill, set, write } from "../core/dom.mjs";
import { live, onAnswer, place, resume, whenIdle } from "../core/live.mjs";
import { showMessage } from "../core/messages.mjs";
import { ask, fetchFile, Refusal } from "../core/server.mjs";
import { goTo } from "../core/tabs.mjs";
import { download } from "./downloads.mjs";

const STORED = "commensura-lesson";

/** @type {LessonDraft | null} */
let draft = JSON.parse(localStorage.getItem(STORED));
let isWriting = false;

const dialog = () => /** @type {HTMLDialogElement} */ (document.getElementById("writer"));
const steps = () => draft?.lesson.steps ?? [];
const placeOf = (target) => [...byId("writer-steps").children].indexOf(target.closest("li"));
const field = (row, name) => row.querySelector(`[name=${name}]`);

/** @param {LessonDraft | null} next */
function keep(next) {
  draft = next;
  localStorage.setItem(STORED, JSON.stringify(draft));
  drawBar();
}

function drawBar() {
  const count = steps().length;
  set(byId("writer-bar"), "hidden", !isWriting || Boolean(live.answer?.lesson));
  write(byId("writer-count"), count ? `Your lesson: ${count} added` : "Set up the first picture");
  set(byId("writer-bar").querySelector("[data-writer=check]"), "hidden", !count);
}

/**
 * @param {Element} row
 * @param {DraftStep} step
 */
function drawRight(row, { choices, right }) {
  const options = ["None: it is an opinion", ...choices];
  fill(field(row, "right"), options, () => element("option"), write);
  field(row, "right").selectedIndex = (right ?? -1) + 1;
  field(row, "right").parentNode.hidden = !choices.length;
}

function drawSteps() {
  const { title = "", table = "", shipped = "" } = draft?.lesson ?? {};
  byId("writer-title").value = title;
  byId("writer-holds").hidden = Boolean(shipped) || !steps().length;
  write(
    byId("writer-table-words"),
    `Put the whole of ${table} in the lesson. Anyone who gets the lesson, or follows it in a ` +
      "room, can then see its rows. Without it, phones do not follow.",
  );
  const copy = () => /** @type {Element} */ (byId("writer-pattern").firstChild.cloneNode(true));
  fill(byId("writer-steps"), [...steps().entries()], copy, (row, [at, step]) => {
    write(row.querySelector("strong"), `Step ${at + 1}`);
    write(row.querySelector(".hint"), draft.pictures[at]);
    for (const name of ["ask", "tell"]) field(row, name).value = step[name];
    field(row, "choices").value = step.choices.join("\n");
    drawRight(row, step);
  });
}

function type({ target }) {
  const step = steps()[placeOf(target)];
  if (target.id === "writer-title" && draft) draft.lesson.title = target.value;
  else if (target.name === "right") {
    step.right = target.selectedIndex ? target.selectedIndex - 1 : null;
  } else if (target.name === "choices") {
    const [before, right] = [step.choices, step.choices[step.right]];
    step.choices = target.value.split("\n").flatMap((line) => line.trim() || []);
    // The right choice follows its words, unless it is the one that is being retyped.
    if (step.choices.includes(right)) step.right = step.choices.indexOf(right);
    else if (step.choices.length !== before.length) step.right = null;
    drawRight(target.closest("li"), step);
  } else if (step) step[target.name] = target.value;
  keep(draft);
}

function edit() {
  drawSteps();
  if (!dialog().open) dialog().showModal();
}

const enter = (name) => goTo("learn", `?lesson=${name}`);

// What follows Python's reply to each button.
const AFTER = {
  add() {
    const rows = byId("writer-steps").children;
    field(rows[rows.length - 1], "ask").focus();
  },
  up: (at) => focusIn(Math.max(at - 1, 0), "up"),
  down: (at) => focusIn(Math.min(at + 1, steps().length - 1), "down"),
  remove: () => byId("writer-close").focus(),
};

function focusIn(at, what) {
  const button = byId("writer-steps").children[at].querySelector(`[data-writer=${what}]`);
  if (button instanceof HTMLElement) button.focus();
}

async function act(what, at) {
  await whenIdle();
  const withTable = byId("writer-table").checked;
  const question = { ...place(), lesson: draft?.lesson, at: Math.max(at, 0), withTable };
  if (what === "save") {
    const file = await fetchFile("lesson/save", question);
    return download((await ask("lesson/check", question)).fileName, file);
  }
  const reply = await ask(`lesson/${what}`, question);
  if (what === "play" || what === "show") {
    dialog().close();
    return what === "play" ? enter(reply.name) : resume(reply);
  }
  const before = draft;
  keep(reply);
  edit();
  AFTER[what]?.(at);
  if (what === "remove" || what === "replace") offerBack(before);
}

function say(text, ...more) {
  byId("writer-problem").replaceChildren(text, ...more);
}

/** @param {LessonDraft} before */
function offerBack(before) {
  const back = Object.assign(element("button", "link", "Undo that"), { type: "button" });
  back.addEventListener("click", () => {
    keep(before);
    say("");
    edit();
  });
  say("", back);
}

async function press({ target }) {
  const what = target.closest("[data-writer]")?.dataset.writer;
  if (!what || !live.answer) return;
  say("");
  try {
    await act(what, placeOf(target));
  } catch (error) {
    // The dialog opens even so, or a draft that Python refuses could never be mended.
    if (draft) edit();
    const words = error instanceof Refusal ? error.message : "The server is not answering.";
    (dialog().open ? say : showMessage)(words);
  }
}

// A lesson from a file takes the place of a draft only when the teacher says so.
export function opened({ name, draft: given, withTable }) {
  enter(name);
  const act = () => {
    const before = draft;
    keep(given);
    byId("writer-table").checked = withTable;
    isWriting = true;
    edit();
    if (before?.lesson.steps.length) offerBack(before);
  };
  whenIdle().then(() => showMessage("The lesson is open.", { label: "Edit it", act }));
}

export function start() {
  onAnswer(drawBar);
  addEventListener("click", press);
  dialog().addEventListener("input", type);
  byId("make-lesson").addEventListener("click", () => {
    isWriting = true;
    goTo("explore");
    drawBar();
    if (steps().length) edit();
  });
  byId("writer-hide").addEventListener("click", () => {
    isWriting = false;
    drawBar();
  });
  byId("writer-close").addEventListener("click", () => dialog().close());
  byId("writer-clear").addEventListener("click", () => {
    const before = draft;
    byId("writer-table").checked = false;
    keep(null);
    drawSteps();
    offerBack(before);
  });
}
