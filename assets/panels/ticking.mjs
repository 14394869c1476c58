// Tick all and Tick none, for the rows that the search has found.
// A recipe needs a variable, so Tick none only clears the boxes, and the next tick starts afresh.
import { byId, set, write } from "../core/dom.mjs";
import { edit, live, onAnswer } from "../core/live.mjs";

const CLEARED = "Tick a variable to start afresh, or press Esc to keep the old ones.";

/**
 * The ticks made since Tick none, until they can be clustered.
 * @type {string[] | null}
 */
let fresh = null;

const found = () =>
  [...byId("rows").querySelectorAll(".variable:not([hidden])")].map((row) => row.dataset.column);

function showFresh(names) {
  fresh = names;
  write(byId("ticks-cleared"), fresh ? CLEARED : "");
  if (!fresh) return;
  for (const row of byId("rows").querySelectorAll(".variable")) {
    row.dataset.on = "false";
    const checked = fresh.includes(row.dataset.column);
    Object.assign(row.querySelector("[data-edit=on]"), { checked, indeterminate: false });
  }
}

function tickNone() {
  const names = new Set(found());
  const { rows, inUse } = live.answer.weights;
  const members = rows.filter(({ group }) => names.has(group)).map(({ name }) => name);
  const leavesSome = inUse.some(([name]) => !names.has(name) && !members.includes(name));
  if (leavesSome) edit({ kind: "untick", value: [...names] });
  else showFresh([]);
}

/** @param {() => void} redraw Puts the recipe's ticks back. */
export function start(redraw) {
  onAnswer(({ weights, repeated }) => {
    // One yes or no cannot make four segments, so a refused tick waits for the next.
    showFresh(repeated ? fresh : null);
    for (const id of ["tick-all", "tick-none"]) set(byId(id), "hidden", !weights.isGroupable);
    set(byId("find"), "hidden", !weights.isSearchable);
  });
  byId("tick-all").addEventListener("click", () => edit({ kind: "tick", value: found() }));
  byId("tick-none").addEventListener("click", tickNone);
  byId("rows").addEventListener("change", (event) => {
    if (!fresh || event.target.type !== "checkbox") return;
    event.stopPropagation();
    const ticked = [...byId("rows").querySelectorAll(":checked")];
    fresh = ticked.map((box) => box.closest("[data-column]").dataset.column);
    if (fresh.length) edit({ kind: "only", value: fresh });
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !fresh) return;
    showFresh(null);
    redraw();
  });
}
