// The Robustness tab's plot. It follows the sliders, and shows the fringe once that is known.
import { decoded } from "./arrays.mjs";
import { byId, write } from "./dom.mjs";
import { onFrame, repaint } from "./frames.mjs";
import { live } from "./live.mjs";
import { Plot } from "./plot.mjs";
import { isShowing } from "./tabs.mjs";

let plot = null;
let shown = null;

function draw() {
  if (!live.answer || !isShowing("robustness")) return;
  const { answer } = live;
  if (shown !== answer) {
    const segments = decoded(answer.stage.segments);
    if (shown?.edition !== answer.edition || plot.segments.length !== segments.length) {
      plot?.remove();
      plot = new Plot(byId("firmness-plot"), (own, zoom) => own.setZoom(zoom));
    }
    plot.show({ ...answer.stage.pictures.at(-1), title: "" }, segments, segments, false);
    shown = answer;
  }
  const known = document.querySelector("[data-card=firmness][aria-busy=false] [data-fringe]");
  if (known?.dataset.fringe !== plot.fringeText) {
    plot.fringeText = known?.dataset.fringe;
    Object.assign(plot, { fringe: known && decoded(plot.fringeText), drawn: null });
  }
  const weights = answer.state.analysis.recipe.variables.map(({ column, weight }) => [column, weight]);
  if (plot.draw(new Map(weights), null)) repaint();
  write(plot.title, plot.stacks ? "Equal values are fanned out" : "");
}

export function start() {
  onFrame(draw);
  const watched = { childList: true, subtree: true, attributeFilter: ["aria-busy", "data-fringe"] };
  new MutationObserver(repaint).observe(document.querySelector("[data-card=firmness]"), watched);
}
