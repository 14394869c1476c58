// The choices under a lesson's question. A pick can be changed until Reveal.
import { byId, element, fill, set, write } from "../core/dom.mjs";

// By lesson and step.
const picks = new Map();
const listeners = [];
/** @type {Lesson} */
let shown;
/** @type {number[] | null} */
let tally = null;

const keyOf = ({ name, step }) => `${name} ${step}`;

/** @param {(lesson: Lesson, choice: number) => void} listener */
export const onPick = (listener) => listeners.push(listener);

/**
 * Marks a choice as this browser's, without telling the listeners.
 * @param {{name: string, step: number}} question
 * @param {number | null} choice
 */
export function showPick(question, choice) {
  picks.set(keyOf(question), choice);
  if (shown) drawChoices(shown);
}

/**
 * The votes for each choice of the question that is up. They are dropped when it changes.
 * @param {number[] | null} counts
 */
export function showTally(counts) {
  tally = counts;
  if (shown) drawChoices(shown);
}

function choiceButton() {
  const parts = ["choice-mark", "choice-text", "choice-count"].map((name) => element("span", name));
  const button = element("button", "choice", ...parts);
  button.type = "button";
  button.addEventListener("click", () => {
    if (shown.revealed) return;
    const choice = Number(button.dataset.choice);
    showPick(shown, choice);
    for (const listener of listeners) listener(shown, choice);
  });
  return button;
}

/** @param {Lesson} lesson */
export function drawChoices(lesson) {
  if (shown && keyOf(shown) !== keyOf(lesson)) tally = null;
  shown = lesson;
  const counts = lesson.revealed ? tally : null;
  const total = counts?.reduce((sum, count) => sum + count, 0);
  fill(byId("lesson-choices"), [...lesson.choices.keys()], choiceButton, (button, at) => {
    const [mark, text, count] = button.children;
    write(mark, at === lesson.right ? "✓" : "");
    write(text, lesson.choices[at]);
    write(count, total ? String(counts[at] ?? 0) : "");
    set(button.dataset, "choice", String(at));
    set(button.dataset, "right", String(at === lesson.right));
    set(button, "ariaPressed", String(picks.get(keyOf(lesson)) === at));
    set(button, "ariaDisabled", String(lesson.revealed));
    button.style.setProperty("--length", total ? (counts[at] ?? 0) / total : 0);
  });
}
