// The strip under each slider. The one in hand is worked out in full, and the rest roughly.
import { onLacking, subjectOf, workSoon } from "../core/background.mjs";
import { byId, set } from "../core/dom.mjs";
import { live, onAccept } from "../core/live.mjs";
import { slideTo } from "./weights.mjs";

const OWN_WEIGHT_EDITS = ["drag", "weight", "rate"];
// A click this near a cliff, in positions, lands just past it.
const SNAP = 2;

// By column: { bars, cliffs, isFull }.
const strips = new Map();
let subject = "";
let pointed = "";

const rowOf = (target) => target.closest(".variable");
const sliderIn = (row) => row.querySelector("[type=range]");
const rowsInUse = () => [...byId("rows").querySelectorAll(".variable[data-on=true]:not([hidden])")];

function shape(name, className, d) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  if (d) made.setAttribute("d", d);
  made.setAttribute("class", className);
  return made;
}

function draw(row, { bars, cliffs }) {
  const [strip, end] = [row.querySelector(".strip"), Number(sliderIn(row).max)];
  const half = end / Math.max(1, bars.length - 1);
  const clamp = (at) => Math.max(-end, Math.min(end, at));
  const outline = bars
    .map(({ position, height }) => `V${-height}H${clamp(position + half)}`)
    .join("");
  const picture = shape("svg", "");
  picture.setAttribute("viewBox", `${-end} -1 ${2 * end} 1`);
  picture.setAttribute("preserveAspectRatio", "none");
  picture.append(
    shape("path", "heights", `M${-end} 0${outline}V0z`),
    shape("path", "cliffs", cliffs.map((at) => `M${at - 0.5} 0v-1`).join("")),
  );
  strip.replaceChildren(picture);
  strip.dataset.stale = "false";
  strip.dataset.positions = bars.length;
  strip.style.setProperty("--progress", 1);
}

function lacking() {
  if (live.answer.settings.ignoresWeights) return [];
  const inHand = [live.answer.state.view.touched, pointed];
  const list = byId("variables").getBoundingClientRect();
  return rowsInUse().flatMap((row) => {
    const name = row.dataset.column;
    const { top, bottom } = row.getBoundingClientRect();
    const isFull = strips.has(name);
    const isInHand = inHand.includes(name);
    // A slow method would keep a laptop busy for minutes on sliders that nobody wants.
    if (!isInHand && !live.answer.settings.isQuick) return [];
    if (
      bottom <= list.top ||
      top >= list.bottom ||
      (isFull && (strips.get(name).isFull || !isInHand))
    )
      return [];
    const drawn = (strip) => {
      strips.set(name, { ...strip, isFull });
      draw(row, strip);
    };
    const progress = (now) =>
      now && row.querySelector(".strip").style.setProperty("--progress", String(now.done / now.of));
    return {
      kind: isFull ? "full-strip" : "strip",
      name,
      urgency: isInHand ? 2 - Number(isFull) : 0,
      drawn,
      progress,
    };
  });
}

// A strip does not depend on its own weight, so it outlives its own drag.
/** @param {Answer} answer */
function dropStale(answer, edit) {
  const before = subject;
  subject = subjectOf(answer);
  if (subject === before) return;
  const spared = OWN_WEIGHT_EDITS.includes(edit?.kind) ? edit.column : null;
  if (strips.size === Number(strips.has(spared))) return;
  for (const column of [...strips.keys()]) if (column !== spared) strips.delete(column);
  for (const strip of byId("variables").querySelectorAll(".strip")) {
    if (strips.has(rowOf(strip).dataset.column)) continue;
    set(strip.dataset, "stale", "true");
    strip.style.setProperty("--progress", "0");
  }
}

function barAt({ target, clientX }) {
  const strip = target.closest(".strip");
  const { bars, cliffs } = (strip && strips.get(rowOf(strip).dataset.column)) ?? {};
  if (!bars?.length) return null;
  const { left, width } = strip.getBoundingClientRect();
  const under = sliderIn(rowOf(strip)).max * ((2 * (clientX - left)) / width - 1);
  const wanted = cliffs.find((at) => Math.abs(at - under) <= SNAP) ?? under;
  return bars.reduce((a, b) =>
    Math.abs(b.position - wanted) < Math.abs(a.position - wanted) ? b : a,
  );
}

function point(event) {
  const column = rowOf(event.target)?.dataset.column;
  if (live.dragging || !column) return;
  if (column !== pointed) workSoon();
  pointed = column;
  if (event.target.closest(".strip"))
    set(event.target.closest(".strip"), "title", barAt(event)?.words ?? "");
}

export function start() {
  const list = byId("variables");
  onAccept(dropStale);
  onLacking(lacking);
  new MutationObserver(() => {
    strips.clear();
    workSoon();
  }).observe(byId("rows"), { childList: true });
  for (const kind of ["scroll", "click"]) list.addEventListener(kind, () => workSoon());
  byId("find").addEventListener("input", () => workSoon());
  for (const kind of ["pointermove", "focusin"]) list.addEventListener(kind, point);
  list.addEventListener("click", (event) => {
    const bar = barAt(event);
    if (!bar) return;
    slideTo(Object.assign(sliderIn(rowOf(event.target)), { value: bar.position }), {});
  });
}
