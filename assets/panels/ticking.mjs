// Tick all and Tick none, for the rows that the search has found.
// A recipe needs a variable, so Tick none only clears the boxes, and the next tick starts afresh.
import { byId, set, write } from "../core/dom.mjs";
import { edit, live, onAnswer } from "../core/live.mjs";

const CLEARED = "Tick a variable to start afresh, or press Esc to keep the old ones.";

let isCleared = false;

const found = () =>
  [...byId("rows").querySelectorAll(".variable:not([hidden])")].map((row) => row.dataset.column);

function setCleared(cleared) {
  isCleared = cleared;
  write(byId("ticks-cleared"), cleared ? CLEARED : "");
  if (!cleared) return;
  for (const row of byId("rows").querySelectorAll(".variable")) {
    row.dataset.on = "false";
    Object.assign(row.querySelector("[data-edit=on]"), { checked: false, indeterminate: false });
  }
}

function tickNone() {
  const names = new Set(found());
  const { rows, inUse } = live.answer.weights;
  const members = rows.filter(({ group }) => names.has(group)).map(({ name }) => name);
  const leavesSome = inUse.some(([name]) => !names.has(name) && !members.includes(name));
  if (leavesSome) edit({ kind: "untick", value: [...names] });
  else setCleared(true);
}

/** @param {() => void} redraw Puts the recipe's ticks back. */
export function start(redraw) {
  onAnswer(({ weights }) => {
    setCleared(false);
    set(byId("ticking"), "hidden", !weights.isGroupable);
    set(byId("find"), "hidden", !weights.isSearchable);
  });
  byId("tick-all").addEventListener("click", () => edit({ kind: "tick", value: found() }));
  byId("tick-none").addEventListener("click", tickNone);
  byId("rows").addEventListener("change", (event) => {
    if (!isCleared || event.target.type !== "checkbox") return;
    event.stopPropagation();
    setCleared(false);
    edit({ kind: "only", value: [event.target.closest("[data-column]").dataset.column] });
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isCleared) return;
    setCleared(false);
    redraw();
  });
}
