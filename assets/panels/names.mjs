// Writes each segment's name, and the user's words about it, wherever a card has left a place.
import { byId, set, write } from "../core/dom.mjs";
import { show } from "../core/edits.mjs";
import { live, onAnswer } from "../core/live.mjs";
import { isShowing, onTab } from "../core/tabs.mjs";

function put(place, text = "") {
  if (place.matches("input")) show(place, text);
  else write(place, text);
}

function fillIn() {
  if (!live.answer || !isShowing("segments")) return;
  const { segments, words } = live.answer;
  const names = new Map(segments.sizes.map(({ number, name }) => [String(number), name]));
  for (const place of byId("segments").querySelectorAll("[data-named]")) {
    const name = names.get(place.dataset.named) ?? "";
    put(place, name);
    if (place.matches("input")) place.style.setProperty("--letters", String(name.length));
    else set(place, "title", name);
  }
  for (const place of byId("segments").querySelectorAll("[data-words]"))
    put(place, words[place.dataset.words][place.closest("[data-segment]").dataset.segment]);
}

export function start() {
  onAnswer(fillIn);
  onTab(fillIn);
  new MutationObserver(fillIn).observe(byId("segments"), { childList: true, subtree: true });
}
