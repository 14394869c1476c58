// The outcome and the value, and the share of the outcome explained.
import { onLacking } from "../core/background.mjs";
import { byId, set, write } from "../core/dom.mjs";
import { show } from "../core/edits.mjs";
import { live, onAnswer } from "../core/live.mjs";

let wasDirected = false;
let isPending = false;

/** @param {Answer} answer */
function drawChoices({ state: { analysis, lesson }, settings }) {
  const { isDirected, ignoresWeights } = settings;
  show(byId("target"), (isDirected ? analysis.recipe.target : analysis.outcome) ?? "");
  show(byId("value"), analysis.value ?? "");
  for (const state of byId("for-a-tree") ? ["hidden", "disabled"] : [])
    set(byId("for-a-tree"), state, !isDirected);
  set(byId("about-aims"), "hidden", Boolean(analysis.outcome || analysis.value || isDirected));
  set(byId("finders"), "hidden", ignoresWeights);
  set(byId("learn-weights"), "hidden", !analysis.outcome);
  set(byId("aims"), "hidden", Boolean(lesson) && !isDirected);
  // A tree has just chosen an outcome, which the user should see.
  if (isDirected && !wasDirected) set(byId("aims"), "open", true);
  wasDirected = isDirected;
}

function drawExplained(text) {
  isPending = text === null;
  write(byId("explained"), text ?? "Testing on held-out rows…");
}

export function start() {
  onAnswer((answer) => {
    drawChoices(answer);
    drawExplained(answer.purpose.explained);
  });
  const drawn = ([text]) => drawExplained(text);
  const lack = { kind: "card", name: "explained", urgency: 100, drawn, progress() {} };
  onLacking(() => (isPending ? [lack] : []));
  const options = new MutationObserver(() => drawChoices(live.answer));
  for (const id of ["target", "value"])
    options.observe(byId(id), { childList: true, subtree: true, attributeFilter: ["value"] });
}
