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
 * @param {HTMLElement} row
 * @param {Size} size
 */
function drawSize(row, { number, name, size, share, length, change }) {
  const [mark, bar, count, difference, label] = row.querySelectorAll("span");
  badge(number, mark);
  drawBar(bar, number, length);
  write(count, size);
  write(label, name);
  write(difference, change);
  set(row, "title", `${name}: ${share} of customers`);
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
function draw({ segments }) {
  const size = () => element("div", "size", ...spans("badge", "bar", "figure", "change", "label"));
  const flow = () =>
    element("button", "flow", ...spans("badge", "arrow", "badge", "bar", "figure"));
  fill(byId("sizes"), segments.sizes, size, drawSize);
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
