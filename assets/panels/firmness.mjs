// The Robustness tab's plot. It follows the sliders, and shows the fringe once that is known.
import { arrays } from "../core/arrays.mjs";
import { decoded } from "../core/decoding.mjs";
import { byId, write } from "../core/dom.mjs";
import { focus } from "../core/focus.mjs";
import { live } from "../core/live.mjs";
import { onPaint, repaint } from "../core/painting.mjs";
import { isShowing } from "../core/tabs.mjs";
import { Plot } from "../plot/plot.mjs";
import { hover, pick } from "./customer.mjs";

/** @type {Plot | null} */
let plot = null;
/** @type {Answer | null} */
let shown = null;
let fringeText = "";

function draw() {
  if (!live.answer || !isShowing("robustness")) return;
  const { answer } = live;
  if (shown !== answer) {
    const segments = decoded(answer.stage.segments);
    if (shown?.edition !== answer.edition || plot.segments.length !== segments.length) {
      plot?.remove();
      plot = new Plot(byId("firmness-plot"), {
        onZoom: (own, zoom) => own.setZoom(zoom),
        onHover: hover,
        onPick: pick,
      });
      fringeText = "";
    }
    plot.show({ picture: { ...answer.stage.pictures.at(-1), title: "" }, lines: arrays, segments });
    shown = answer;
  }
  const known = document.querySelector("[data-card=firmness][aria-busy=false] [data-fringe]");
  const text = known?.dataset.fringe ?? "";
  if (text !== fringeText) {
    fringeText = text;
    plot.setFringe(text ? decoded(text) : null);
  }
  const { hand, dragging } = live;
  if (
    plot.draw({
      restingWeight: (term) => term.weight,
      hand,
      dragging,
      flow: focus.flow,
      marked: [focus.picked, focus.hovered],
    })
  )
    repaint();
  write(plot.title, plot.stacks ? "Equal values are fanned out" : "");
}

export function start() {
  onPaint(draw);
  const watched = { childList: true, subtree: true, attributeFilter: ["aria-busy", "data-fringe"] };
  new MutationObserver(repaint).observe(document.querySelector("[data-card=firmness]"), watched);
}
