// Keeps the shelf's card asking while it fills in. See components/compare_tab.py.
import { extras } from "../core/background.mjs";
import { byId, write } from "../core/dom.mjs";
import { edit, live, onAccept, onAnswer, whenIdle } from "../core/live.mjs";
import { showMessage } from "../core/messages.mjs";
import { goTo, isShowing } from "../core/tabs.mjs";
import { setExtras } from "./cards.mjs";

function suggestFrom(recipe) {
  write(byId("suggest"), recipe ? "Stop" : "Suggest");
  setExtras({ suggestFrom: recipe, shelfSeen: -1 });
}

function follow() {
  const sign = byId("shelf").querySelector("[data-found], [data-results]");
  if (sign?.dataset.results) setExtras({ shelfSeen: Number(sign.dataset.results) });
  else if (sign && extras.suggestFrom) {
    edit({ kind: "suggest", value: JSON.stringify(extras.suggestFrom) });
    suggestFrom(null);
  }
}

export function start() {
  byId("suggest").addEventListener("click", async ({ detail }) => {
    if (detail > 1) return;
    await whenIdle();
    suggestFrom(extras.suggestFrom ? null : live.answer.state.analysis.recipe);
  });
  const changes = {
    childList: true,
    subtree: true,
    attributeFilter: ["data-results", "aria-busy"],
  };
  new MutationObserver(follow).observe(byId("shelf").parentElement, changes);
  onAnswer((_, isNewTable) => isNewTable && suggestFrom(null));
  onAccept(({ state }, change) => {
    // A change must show at once, even if no more results have come.
    extras.shelfSeen = -1;
    if (change?.kind !== "keep" || isShowing("compare")) return;
    const { name } = state.analysis.shelf.findLast((each) => !each.suggested);
    const offer = { label: "Compare", act: () => goTo("compare") };
    // After the gate has cleared the last message.
    queueMicrotask(() => showMessage(`Kept as “${name}”.`, offer));
  });
}
