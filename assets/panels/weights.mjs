import { byId, element, fill, set, write } from "../core/dom.mjs";
import { show } from "../core/edits.mjs";
import { edit, live, onAnswer } from "../core/live.mjs";
import { repaint } from "../core/painting.mjs";
import { steerSliders } from "./slider.mjs";

const PARTS = {
  on: "[data-edit=on]",
  log: "[data-edit=log]",
  slider: "[type=range]",
  weight: "[data-edit=weight]",
  rate: "[data-edit=rate]",
  share: ".share",
  before: ".before",
  after: ".after",
};

let rows = [];
let gesture = {};

const columnOf = (control) => control.closest("[data-column]").dataset.column;
export const rowsAreDrawn = () =>
  byId("variables").querySelector(":scope > :first-child")?.dataset.edition === live.answer.edition;

function drawRow(row, variable, figures, weights) {
  set(row.box.dataset, "on", String(Boolean(figures)));
  set(row.on, "checked", Boolean(figures));
  if (!figures) return;
  set(row.box.dataset, "reference", String(row.column === weights.reference));
  set(row.log, "ariaPressed", String(variable.log));
  if (!live.hand.has(row.column)) {
    show(row.slider, Math.round(row.slider.max * Math.log10(variable.weight)));
  }
  set(row.slider, "ariaValueNow", row.slider.value);
  set(row.slider, "ariaValueText", `times ${figures.weight}`);
  show(row.weight, figures.weight);
  show(row.rate, figures.rate);
  write(row.share, figures.share);
  write(row.before, weights.before);
  write(row.after, figures.after);
  set(row.after, "title", figures.after);
}

/** @param {Answer} answer */
function draw({ state, weights }) {
  if (!rowsAreDrawn()) return;
  const byColumn = (items) => new Map(items.map((item) => [item.column, item]));
  const [variables, figures] = [state.analysis.recipe.variables, weights.rows].map(byColumn);
  for (const row of rows) drawRow(row, variables.get(row.column), figures.get(row.column), weights);
  fill(byId("reference"), weights.inUse, () => element("option"), write);
  show(byId("reference"), weights.reference);
}

function findRows() {
  rows = [...byId("variables").querySelectorAll(".variable")].map((box) => {
    const parts = Object.entries(PARTS).map(([part, selector]) => [
      part,
      box.querySelector(selector),
    ]);
    return { box, column: box.dataset.column, ...Object.fromEntries(parts) };
  });
  for (const { box } of rows) box.hidden = false;
  draw(live.answer);
  repaint();
}

export function slideTo(slider, gesture) {
  edit(
    { kind: "drag", column: columnOf(slider), value: 10 ** (slider.value / slider.max) },
    gesture,
  );
}

function grab(slider) {
  live.dragging = true;
  gesture = {};
  edit({ kind: "touch", column: columnOf(slider) });
}

function release() {
  live.dragging = false;
  repaint();
}

export function start() {
  const list = byId("variables");
  onAnswer(draw);
  new MutationObserver(findRows).observe(list, { childList: true });
  steerSliders(list, grab, release);
  list.addEventListener("keydown", ({ repeat }) => {
    if (!repeat) gesture = {};
  });
  list.addEventListener("input", ({ target }) => {
    if (target.type === "range") {
      slideTo(target, gesture);
    } else if (target.type === "search") {
      const wanted = target.value.trim().toLowerCase();
      for (const { box, column } of rows) box.hidden = !column.toLowerCase().includes(wanted);
    }
  });
}
