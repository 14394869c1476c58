// Cards that Python draws when their slow work is done. Only the visible ones are asked for.
import { extras, onLacking, subjectOf, workSoon } from "../core/background.mjs";
import { byId, set, write } from "../core/dom.mjs";
import { focus, onFocus } from "../core/focus.mjs";
import { live, onAnswer } from "../core/live.mjs";
import { goTo, onTab } from "../core/tabs.mjs";

const drawnFor = new Map();
let cards = [];
let tableShown = "";

function subjectFor(card) {
  const { naming, shelf } = live.answer.state.analysis;
  const known = { ...extras, names: naming, shelf };
  return (
    subjectOf(live.answer) +
    JSON.stringify(card.dataset.follows.split(" ").map((name) => known[name]))
  );
}

export function setExtras(changes) {
  Object.assign(extras, changes);
  markStale();
  workSoon(0);
}

// Goes to a folded card, on whichever tab it is.
export function unfold(id) {
  const card = document.getElementById(id).closest("details");
  goTo(card.closest(".tab-page").id);
  card.open = true;
  // It fills a moment later, so it is kept in view until the user takes over.
  const growing = new ResizeObserver(() => card.scrollIntoView({ block: "nearest" }));
  growing.observe(card);
  for (const type of ["pointerdown", "keydown", "wheel"])
    addEventListener(type, () => growing.disconnect(), { once: true });
}

function markStale() {
  for (const card of live.answer ? cards : []) {
    const isStale = drawnFor.get(card) !== subjectFor(card);
    if (isStale && card.ariaBusy !== "true") showProgress(card);
    set(card, "ariaBusy", String(isStale));
  }
}

function showProgress(card, { doing, done, of } = { doing: "", done: 0, of: 1 }) {
  const [words, bar] = card.firstChild.children;
  write(words, doing);
  bar.value = done / (of || 1);
}

function draw(card, children) {
  // Dash builds the card anew, so the keyboard's place and any open part are put back.
  const controls = () => [...card.querySelectorAll("button, select, input, summary")];
  const focused = controls().indexOf(document.activeElement);
  const folds = () => [...card.querySelectorAll("details")];
  const wereOpen = folds().map(({ open }) => open);
  // Only once each, or a later change would undo a click made in the meantime.
  const putBack = new WeakSet(folds());
  const watcher = new MutationObserver(() => {
    folds().forEach((details, at) => {
      if (!putBack.has(details)) details.open = wereOpen[at];
      putBack.add(details);
    });
    if (document.activeElement === document.body)
      controls()[focused]?.focus({ preventScroll: true });
  });
  watcher.observe(card.lastChild, { childList: true, subtree: true });
  window.dash_clientside.set_props(card.dataset.card, { children });
  setTimeout(() => watcher.disconnect(), 500);
}

function lacking() {
  return cards
    .filter((card) => card.ariaBusy === "true" && !card.closest("[hidden], details:not([open])"))
    .map((card) => {
      const subject = subjectFor(card);
      const drawn = (children) => {
        drawnFor.set(card, subject);
        draw(card, children);
        markStale();
      };
      const urgency = 100 - Number(card.dataset.order);
      return {
        kind: "card",
        name: card.dataset.card,
        urgency,
        drawn,
        progress: (now) => showProgress(card, now),
      };
    });
}

// A card's button can set one of the extras, or lead to a control elsewhere on the page.
function follow({ target }) {
  const { extra, value, opens } = target.closest("[data-card] button")?.dataset ?? {};
  if (extra) setExtras({ [extra]: value });
  if (!opens) return;
  const control = byId(opens);
  const fold = control.closest("details");
  if (fold) fold.open = true;
  control.focus();
}

export function start() {
  byId("page").addEventListener("click", follow);
  cards = [...document.querySelectorAll("[data-card]")];
  onLacking(lacking);
  onAnswer(({ table }, isNewTable) => {
    for (const card of isNewTable ? drawnFor.keys() : []) {
      if (card.dataset.stays === "true" && table === tableShown) continue;
      draw(card, []);
      drawnFor.delete(card);
    }
    tableShown = table;
    markStale();
  });
  onFocus(
    (changes) =>
      "picked" in changes && setExtras({ picked: focus.picked && focus.picked.record.row - 1 }),
  );
  onTab(() => workSoon(0));
  document.addEventListener("toggle", () => workSoon(0), true);
}
