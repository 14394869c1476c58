import { byId, set, write } from "../core/dom.mjs";
import { show } from "../core/edits.mjs";
import { onAnswer } from "../core/live.mjs";

/** @param {Answer} answer */
function draw({ state: { analysis }, settings }) {
  for (const name of ["scaler", "method", "k"]) show(byId(name), analysis.recipe[name]);
  write(byId("assumes"), settings.assumes);
  write(byId("about-method"), settings.about);
  set(byId("strip-key"), "hidden", settings.ignoresWeights);
}

export function start() {
  onAnswer(draw);
}
