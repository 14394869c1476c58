import { byId, set, write } from "../core/dom.mjs";
import { show } from "../core/edits.mjs";
import { live, onAnswer } from "../core/live.mjs";

/** @param {Answer} answer */
function draw({ state: { analysis }, settings }) {
  for (const name of ["scaler", "method", "k", "target"])
    show(byId(name), analysis.recipe[name] ?? "");
  write(byId("assumes"), settings.assumes);
  write(byId("about-method"), settings.about);
  set(byId("strip-key"), "hidden", settings.ignoresWeights);
  set(byId("settings").dataset, "directed", String(settings.isDirected));
}

export function start() {
  onAnswer(draw);
  new MutationObserver(() => draw(live.answer)).observe(byId("target"), {
    childList: true,
    subtree: true,
    attributes: true,
  });
}
