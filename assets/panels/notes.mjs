import { byId, element, fill, set, write } from "../core/dom.mjs";
import { edit, live, onAnswer } from "../core/live.mjs";
import { unfold } from "./cards.mjs";

let passing = [];

/**
 * @param {HTMLElement} button
 * @param {Cure} cure
 */
function drawCure(button, cure) {
  write(button, cure.label);
  set(button, "title", cure.hint);
  button.onclick = () => (cure.opens ? unfold(cure.opens) : edit(cure.edit));
}

/**
 * @param {HTMLElement} row
 * @param {Note} note
 */
function drawNote(row, note) {
  set(row.dataset, "warning", String(note.warning));
  write(row.firstChild, note.text);
  fill(row.lastElementChild, note.cures, () => element("button", "button"), drawCure);
}

export function start() {
  onAnswer(({ notes }) => {
    // A note about one step of a drag would be gone before anyone could read it.
    if (notes.step.length || !live.dragging) passing = notes.step;
    const make = () => element("div", "note", element("p"), element("span", "cures"));
    fill(byId("notes"), [...notes.result, ...passing], make, drawNote);
  });
}
