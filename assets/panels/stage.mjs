// The plots as a group: their number, their shared zoom, and whether they match the controls.
import { arrays } from "../core/arrays.mjs";
import { decoded } from "../core/decoding.mjs";
import { byId, set, write } from "../core/dom.mjs";
import { show } from "../core/edits.mjs";
import { focus } from "../core/focus.mjs";
import { isIdle, live, onAnswer } from "../core/live.mjs";
import { onPaint, repaint } from "../core/painting.mjs";
import { WHOLE } from "../plot/geometry.mjs";
import { Plot } from "../plot/plot.mjs";
import { hover, pick } from "./customer.mjs";
import { dataIsDrawn } from "./data_tab.mjs";
import { thumbsAreStill } from "./slider.mjs";
import { isUploading } from "./upload.mjs";
import { fillOptions, rowsAreDrawn } from "./weights.mjs";

const ZOOM_STEP = 1.6;

/** @type {Plot[]} */
export const plots = [];
let toolbarTrack = "";

const isPairs = () => live.answer.state.view.mode === "pairs";

function setZoom(source, zoom) {
  for (const plot of isPairs() ? [source] : plots) plot.setZoom(zoom);
  unsettle();
}

function pressZoom(way) {
  for (const plot of isPairs() ? plots : [plots[0]]) {
    const factor = plot.zoom.factor * (way === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
    setZoom(plot, way === "fit" ? WHOLE : { ...plot.zoom, factor });
  }
}

/** @param {Answer} answer */
function drawToolbar({ state: { view }, weights }) {
  for (const button of document.querySelectorAll("[data-edit=mode]")) {
    set(button, "ariaPressed", String(button.dataset.value === view.mode));
  }
  const isOn = ({ name }) => weights.figures.some((each) => each.name === name);
  /** @type {[string, string][]} */
  const groups = weights.rows
    .filter((row) => row.members && isOn(row))
    .map(({ name }) => [name, name]);
  for (const list of byId("stage").querySelectorAll(".axis optgroup")) {
    set(list, "hidden", !groups.length);
    fillOptions(list, groups);
  }
  show(byId("axis-x"), view.x);
  show(byId("axis-y"), view.y);
}

/** @param {Answer} answer */
function showAnswer(answer, isNewTable) {
  const { stage, state, track, repeated } = answer;
  const flags = byId("stage").dataset;
  const isNewLayout = isNewTable || plots.length !== stage.pictures.length;
  set(flags, "mode", state.view.mode);
  set(flags, "plots", String(stage.pictures.length));
  set(flags, "rows", String(stage.rows));
  if (!repeated) flags.answers = String(Number(flags.answers) + 1);
  write(byId("stage-key"), stage.key);
  if (isNewLayout) for (const plot of plots.splice(0)) plot.remove();
  const segments = decoded(stage.segments).subarray(0, stage.points);
  const before = /** @type {Uint8Array} */ (arrays.get(stage.baseline).values);
  stage.pictures.forEach((picture, at) => {
    plots[at] ??= new Plot(byId("plots"), { onZoom: setZoom, onHover: hover, onPick: pick });
    const shown = picture.live ? segments : before;
    plots[at].show({
      picture,
      lines: arrays,
      segments: shown,
      before: stage.rings ? before : shown,
      glides: answer.glides && !repeated,
      isSlow: Boolean(answer.lesson),
    });
  });
  // Along one track only a weight changes.
  if (repeated || !track || track.key !== toolbarTrack) drawToolbar(answer);
  toolbarTrack = track?.key;
}

function drawPlots() {
  if (!live.answer) return;
  // In one space a unit means the same on both plots, so Now rests at the baseline's scale.
  const twin = !isPairs() && plots[0].subject === plots[1].subject ? plots[0] : null;
  const { hand, dragging } = live;
  const moment = {
    restingWeight: (term) => term.resting,
    hand,
    dragging,
    flow: focus.flow,
    marked: [focus.picked, focus.hovered],
  };
  const moving = plots.map((plot) => plot.draw(moment, plot === twin ? null : twin));
  if (moving.includes(true)) repaint();
  set(byId("fanned"), "hidden", !plots.some(({ stacks }) => stacks));
  const resting =
    thumbsAreStill() && !moving.includes(true) && !plots.some(({ axes }) => axes.isBehind);
  const settled = resting && isIdle() && rowsAreDrawn() && dataIsDrawn() && !isUploading();
  set(byId("stage").dataset, "settled", String(settled));
  if (settled) setTimeout(() => document.dispatchEvent(new Event("settled")), 100);
}

function unsettle() {
  set(byId("stage").dataset, "settled", "false");
  repaint();
}

export function start() {
  onAnswer(showAnswer);
  onPaint(drawPlots);
  document.addEventListener("unsettled", unsettle);
  addEventListener("resize", unsettle);
  new MutationObserver(() => drawToolbar(live.answer)).observe(byId("axis-y"), {
    childList: true,
    subtree: true,
    attributes: true,
  });
  byId("stage").addEventListener("click", ({ target }) => {
    if (target.dataset.zoom) pressZoom(target.dataset.zoom);
  });
}
