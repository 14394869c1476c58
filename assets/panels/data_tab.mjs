// Asks Dash to redraw the Data tab when it is showing and what it shows has changed.

import { byId, set } from "../core/dom.mjs";
import { live, onAnswer, place } from "../core/live.mjs";
import { repaint } from "../core/painting.mjs";
import { isShowing, onTab } from "../core/tabs.mjs";

let subject = "";
let turn = 0;

export const dataIsDrawn = () =>
  !isShowing("data") || byId("columns").dataset.turn === String(turn);

function refresh() {
  if (!live.answer || !isShowing("data")) return;
  const { edition, state } = live.answer;
  const inUse = state.analysis.recipe.variables.filter(({ on }) => on);
  const wanted = String([
    edition,
    inUse.map(({ column, outliers, unit }) => [column, outliers, unit]).sort(),
  ]);
  if (wanted !== subject) {
    subject = wanted;
    window.dash_clientside.set_props("data-shown", { data: { place: place(), turn: ++turn } });
  } else if (dataIsDrawn()) {
    // Nothing changed, so whatever was asked for was refused, and its control goes back.
    for (const select of byId("data").querySelectorAll("select[data-edit]"))
      set(select, "value", select.dataset.current);
  }
}

export function start() {
  onAnswer(refresh);
  onTab(refresh);
  new MutationObserver(repaint).observe(byId("columns"), { attributeFilter: ["data-turn"] });
}
