// Asks Dash to redraw the Data tab when it is showing and what it shows has changed.

import { byId } from "../core/dom.mjs";
import { show } from "../core/edits.mjs";
import { live, onAnswer, place } from "../core/live.mjs";
import { repaint } from "../core/painting.mjs";
import { isShowing, onTab } from "../core/tabs.mjs";
import * as preparing from "./preparing.mjs";

let subject = "";
let turn = 0;
let unfolded = ""; // the column whose settings are showing
let focused = null;

export const dataIsDrawn = () =>
  !isShowing("data") || byId("columns").dataset.turn === String(turn);

function refresh() {
  if (!live.answer || !isShowing("data")) return;
  const { edition, state } = live.answer;
  const inUse = state.analysis.recipe.variables.filter(({ on }) => on);
  const wanted = String([
    edition,
    unfolded,
    inUse.map(({ column, outliers, unit }) => [column, outliers, unit]).sort(),
  ]);
  if (wanted !== subject) {
    subject = wanted;
    const data = { place: place(), unfolded, turn: ++turn };
    window.dash_clientside.set_props("data-shown", { data });
    document.dispatchEvent(new Event("unsettled"));
  } else if (dataIsDrawn()) {
    // Nothing changed, so whatever was asked for was refused, and its control goes back.
    for (const control of byId("data").querySelectorAll("[data-edit][data-current]"))
      show(control, control.dataset.current);
  }
}

function unfold({ target }) {
  const column = target.dataset.unfolds;
  if (column === undefined) return;
  unfolded = column === unfolded ? "" : column;
  refresh();
}

function placeOf(control) {
  const { edit, setting, unfolds, drafts, value } = control.dataset;
  return String([
    control.closest("[data-column]")?.dataset.column,
    edit,
    setting,
    unfolds,
    drafts,
    value,
  ]);
}

// Dash builds the table anew, so the keyboard's place and any half-typed text are put back.
function restoreFocus() {
  if (!focused || focused.control.isConnected || document.activeElement !== document.body) return;
  const old = focused;
  const controls = [...byId("data").querySelectorAll("button, select, input")];
  const twin = controls.find((control) => placeOf(control) === old.place);
  twin?.focus({ preventScroll: true });
  if (!twin || old.typed === undefined) return;
  // As if typed, so that leaving the box still sends it.
  document.execCommand("insertText", false, old.typed);
}

export function start() {
  onAnswer(refresh);
  onTab(refresh);
  const tab = byId("data");
  tab.addEventListener("click", unfold);
  tab.addEventListener("focusin", ({ target }) => {
    focused = { control: target, place: placeOf(target) };
  });
  tab.addEventListener("input", ({ target }) => {
    if (target.matches("input") && focused?.control === target) focused.typed = target.value;
  });
  tab.addEventListener("change", () => delete focused?.typed);
  new MutationObserver(restoreFocus).observe(tab, { childList: true, subtree: true });
  preparing.start();
  new MutationObserver(repaint).observe(byId("columns"), { attributeFilter: ["data-turn"] });
}
