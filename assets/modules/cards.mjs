// Cards that Python draws when their slow work is done. Only the visible ones are asked for.
import { onLacking, subjectOf, workSoon } from "./background.mjs";
import { set, write } from "./dom.mjs";
import { focus, onFocus } from "./focus.mjs";
import { live, onAnswer } from "./live.mjs";
import { onTab } from "./tabs.mjs";

const drawnFor = new Map();
let cards = [];

const pickedRow = (card) => (card.dataset.pick === "true" && focus.picked ? focus.picked.record.row - 1 : undefined);

function markStale() {
  if (!live.answer) return;
  const subject = subjectOf(live.answer);
  for (const card of cards) {
    const isStale = drawnFor.get(card) !== subject + pickedRow(card);
    if (isStale && card.ariaBusy !== "true") showProgress(card);
    set(card, "ariaBusy", String(isStale));
  }
}

function showProgress(card, { doing, done, of } = { doing: "", done: 0, of: 1 }) {
  const [words, bar] = card.firstChild.children;
  write(words, doing);
  bar.value = done / of;
}

function draw(card, children) {
  // Dash builds the card anew, so the keyboard's place and any open part are put back.
  const controls = () => [...card.querySelectorAll("button, select, input, summary")];
  const focused = controls().indexOf(document.activeElement);
  const wereOpen = [...card.querySelectorAll("details")].map(({ open }) => open);
  const watcher = new MutationObserver(() => {
    card.querySelectorAll("details").forEach((details, at) => (details.open = wereOpen[at]));
    if (document.activeElement === document.body) controls()[focused]?.focus({ preventScroll: true });
  });
  watcher.observe(card.lastChild, { childList: true, subtree: true });
  window.dash_clientside.set_props(card.dataset.card, { children });
  setTimeout(() => watcher.disconnect(), 500);
}

function lacking() {
  const subject = subjectOf(live.answer);
  return cards
    .filter((card) => card.ariaBusy === "true" && !card.closest("[hidden], details:not([open])"))
    .map((card) => {
      const picked = pickedRow(card);
      const drawn = (children) => {
        drawnFor.set(card, subject + picked);
        draw(card, children);
        markStale();
      };
      const urgency = 100 - Number(card.dataset.order);
      return { kind: "card", name: card.dataset.card, urgency, picked, drawn, progress: (now) => showProgress(card, now) };
    });
}

export function start() {
  cards = [...document.querySelectorAll("[data-card]")];
  onLacking(lacking);
  onAnswer((_, isNewTable) => {
    if (isNewTable) for (const card of drawnFor.keys()) draw(card, []);
    if (isNewTable) drawnFor.clear();
    markStale();
  });
  onFocus((changes) => "picked" in changes && (markStale(), workSoon(0)));
  onTab(() => workSoon(0));
  document.addEventListener("toggle", () => workSoon(0), true);
}
