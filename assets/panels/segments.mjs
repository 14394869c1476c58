import { badge, byId, element, fill, set, write } from "../core/dom.mjs";
import { focus, focusOn, onFocus } from "../core/focus.mjs";
import { live, onAnswer } from "../core/live.mjs";

const spans = (...classes) => classes.map((name) => element("span", name));
const isFocused = (flow) => String(focus.flow) === String([flow.source, flow.target]);

function drawBar(bar, number, length) {
  set(bar.dataset, "segment", String(number));
  bar.style.setProperty("--length", length.toFixed(3));
}

/**
 * @param {HTMLElement} cell
 * @param {string[]} figure
 */
function drawCell(cell, [text, detail]) {
  write(cell, text);
  set(cell, "title", detail);
}

/**
 * @param {HTMLElement} row
 * @param {Size} size
 * @param {Answer["purpose"]} purpose
 */
function drawSize(row, { number, name, size, share, length, change }, { headings, figures }) {
  const [mark, bar, count, difference, label] = row.querySelectorAll("span");
  badge(number, mark);
  drawBar(bar, number, length);
  write(count, size);
  write(label, name);
  write(difference, change);
  const cells = figures[number] ?? [];
  fill(row.lastElementChild, cells, () => element("div"), drawCell);
  const others = cells.map(([text], at) => `, ${text} ${headings[at]}`).slice(1);
  const inWords = `${name}: ${share} of customers${others.join("")}`;
  set(row, "title", inWords);
  set(row.lastElementChild, "ariaLabel", inWords);
}

/**
 * @param {HTMLElement} row
 * @param {Flow} flow
 */
function drawFlow(row, flow) {
  const [source, , target, bar, count] = row.querySelectorAll("span");
  badge(flow.source, source);
  badge(flow.target, target);
  drawBar(bar, flow.target, flow.length);
  write(count, flow.size);
  row.onclick = () => focusOn({ flow: isFocused(flow) ? null : [flow.source, flow.target] });
  set(row, "ariaPressed", String(isFocused(flow)));
  set(row, "title", `Show only the ${flow.size} who went from ${flow.source} to ${flow.target}`);
}

/** @param {Answer} answer */
function draw({ segments, purpose }) {
  const figures = () => Object.assign(element("div", "aim-figures"), { role: "img" });
  const size = () =>
    element("div", "size", ...spans("badge", "bar", "figure", "change", "label"), figures());
  const flow = () =>
    element("button", "flow", ...spans("badge", "arrow", "badge", "bar", "figure"));
  const headings = purpose.headings.map((text) => [text, text]);
  fill(byId("aim-headings"), headings, () => element("div"), drawCell);
  fill(byId("sizes"), segments.sizes, size, (row, each) => drawSize(row, each, purpose));
  fill(byId("flows"), segments.flows, flow, drawFlow);
  write(byId("more-flows"), segments.more);
}

export function start() {
  onFocus((changes) => "flow" in changes && draw(live.answer));
  onAnswer((answer, isNewTable) => {
    if (focus.flow && (isNewTable || !answer.segments.flows.some(isFocused)))
      focusOn({ flow: null });
    draw(answer);
  });
}
