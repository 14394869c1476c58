// Writes each segment's name wherever a card has left a place for it.
import { byId, set, write } from "../core/dom.mjs";
import { show } from "../core/edits.mjs";
import { live, onAnswer } from "../core/live.mjs";
import { isShowing, onTab } from "../core/tabs.mjs";

function fillIn() {
  if (!live.answer || !isShowing("segments")) return;
  const names = new Map(
    live.answer.segments.sizes.map(({ number, name }) => [String(number), name]),
  );
  for (const place of byId("segments").querySelectorAll("[data-named]")) {
    const name = names.get(place.dataset.named) ?? "";
    if (place.matches("input")) show(place, name);
    else {
      write(place, name);
      set(place, "title", name);
    }
  }
}

export function start() {
  onAnswer(fillIn);
  onTab(fillIn);
  new MutationObserver(fillIn).observe(byId("segments"), { childList: true, subtree: true });
}
