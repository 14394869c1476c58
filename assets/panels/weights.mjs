// The list of sliders.
import { byId, element, fill, set, write } from "../core/dom.mjs";
import { show } from "../core/edits.mjs";
import { edit, live, onAnswer } from "../core/live.mjs";
import { repaint } from "../core/painting.mjs";
import * as groups from "./groups.mjs";
import { steerSliders } from "./slider.mjs";
import * as ticking from "./ticking.mjs";
import { Row } from "./weight_row.mjs";

/** @type {Row[]} */
let rows = [];
let [built, builtFor] = ["", ""];
let gesture = {};
const unfolded = new Set();

const columnOf = (control) => control.closest("[data-column]").dataset.column;
export const rowsAreDrawn = () =>
  byId("left-out").querySelector(":scope > div")?.dataset.edition === live.answer.edition;

/** @param {[value: string, label: string][]} choices */
export function fillOptions(list, choices) {
  const update = (option, [value, label]) => {
    set(option, "value", value);
    write(option, label);
  };
  fill(list, choices, () => element("option"), update);
}

/** @param {Weights} weights */
function build(weights) {
  const hadFocus = byId("rows").contains(document.activeElement) && document.activeElement;
  rows = weights.rows.map((about) => new Row(about, weights.steps));
  const boxes = /** @type {HTMLElement[]} */ (rows.map(({ box }) => box));
  const others = rows.findIndex(({ about }) => about.isOther);
  if (others > 0) boxes.splice(others, 0, element("h3", "", "Other columns"));
  byId("rows").replaceChildren(...boxes);
  fold();
  // The keyboard's place went with the old rows.
  if (hadFocus) rows[0].on.focus({ preventScroll: true });
}

// A search finds members in a folded group too.
function fold() {
  const wanted = byId("find").value.trim().toLowerCase();
  for (const row of rows) {
    const { name, label, group } = row.about;
    const isFound = [name, label].some((text) => text.toLowerCase().includes(wanted));
    row.box.hidden = wanted ? !isFound : Boolean(group) && !unfolded.has(group);
    row.setOpen(unfolded.has(name));
  }
}

/** @param {Answer} answer */
function draw({ table, weights, glides, repeated }) {
  const layout = JSON.stringify([table, weights.rows]);
  const isBuilt = layout === built;
  if (table !== builtFor) {
    unfolded.clear();
    byId("find").value = "";
  }
  if (!isBuilt) build(weights);
  [built, builtFor] = [layout, table];
  const figures = new Map(weights.figures.map((each) => [each.name, each]));
  for (const row of rows) {
    const membersOn = row.about.members?.filter((name) => figures.has(name)).length;
    row.draw(figures.get(row.about.name), membersOn, isBuilt && glides && !repeated);
  }
  const flags = byId("variables").dataset;
  set(flags, "rates", String(weights.showsRates));
  set(flags, "groupable", String(weights.isGroupable));
  write(byId("strip-key"), weights.key);
  fillOptions(byId("reference"), weights.inUse);
  show(byId("reference"), weights.reference);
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
  groups.start();
  ticking.start(() => draw({ ...live.answer, glides: false }));
  new MutationObserver(repaint).observe(byId("left-out"), { childList: true });
  steerSliders(list, grab, release);
  byId("find").addEventListener("input", fold);
  list.addEventListener("keydown", ({ repeat }) => {
    if (!repeat) gesture = {};
  });
  list.addEventListener("input", ({ target }) => {
    if (target.type === "range") slideTo(target, gesture);
  });
  list.addEventListener("click", ({ target }) => {
    if (!target.matches(".unfold")) return;
    if (!unfolded.delete(columnOf(target))) unfolded.add(columnOf(target));
    fold();
  });
}
