import { byId, write } from "./dom.mjs";
import { show } from "./edits.mjs";
import { onAnswer } from "./live.mjs";

export function start() {
  onAnswer(({ state, settings }) => {
    show(byId("scaler"), state.work.recipe.scaler);
    show(byId("k"), state.work.recipe.k);
    write(byId("assumes"), settings.assumes);
  });
}
