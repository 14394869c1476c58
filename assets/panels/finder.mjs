// The band above the plots that finds weights, from the outcome or from examples.
import { extras } from "../core/background.mjs";
import { byId, set } from "../core/dom.mjs";
import { focus, onFocus } from "../core/focus.mjs";
import { edit, live, onAnswer, place, whenIdle } from "../core/live.mjs";
import { showMessage } from "../core/messages.mjs";
import { ask, Refusal } from "../core/server.mjs";
import { goTo, isShowing } from "../core/tabs.mjs";
import { setExtras } from "./cards.mjs";

const OPENERS = { "from-outcome": "learn-weights", "from-examples": "give-examples" };

let way = null;
let searchedFor = "";
// The sliders go to what a search finds once. After that the user decides.
let isAwaited = false;
// The customer whose point was clicked into each box.
const clicked = new Map();

const isOn = (wanted) => way === wanted && isShowing("explore");
const isFresh = (id) => byId(id).closest("[data-card]").ariaBusy === "false";
const boxes = () => [...byId("pair").querySelectorAll("input")];

function open(wanted) {
  way = wanted;
  for (const id of Object.keys(OPENERS)) set(byId(id), "hidden", id !== way);
  Object.assign(byId("finder"), { hidden: false }).dataset.way = way;
  if (!isShowing("explore")) goTo("explore");
  byId("explore").scrollTop = 0;
  byId("finder").focus();
  setExtras({});
}

function close() {
  if (byId("finder").contains(document.activeElement)) byId(OPENERS[way]).focus();
  byId("finder").hidden = true;
  [way, isAwaited] = [null, false];
  clearPair();
  setExtras({ learnFrom: null });
}

async function search() {
  await whenIdle();
  const { recipe, outcome } = live.answer.state.analysis;
  [searchedFor, isAwaited] = [outcome, true];
  setExtras({ learnFrom: recipe });
  open("from-outcome");
  takeFound();
}

function takeFound() {
  const take = byId("learning").querySelector("[data-edit=learn]");
  if (!isAwaited || !take || !isFresh("learning")) return;
  isAwaited = false;
  const [from, now] = [extras.learnFrom, live.answer.state.analysis.recipe];
  if (JSON.stringify(from) === JSON.stringify(now))
    edit({ kind: "learn", value: JSON.stringify(from) });
}

function answerByKey(event) {
  const { key, target } = event;
  const isHere = target === document.body || byId("finder").contains(target);
  if (!way || !isHere || target.matches("input")) return;
  if (key === "Escape") return close();
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.repeat);
  if (!isOn("from-examples") || !isPlain || !key.startsWith("Arrow")) return;
  event.preventDefault();
  if (isFresh("examples")) byId("examples").querySelector(`[data-key=${key}]`)?.click();
}

function clearPair() {
  for (const box of boxes()) box.value = "";
  clicked.clear();
}

function takePicked({ title, record }) {
  if (boxes().some((box) => box.value === title)) return;
  const box = boxes().find((each) => !each.value) ?? boxes().at(-1);
  box.value = title;
  clicked.set(title, record.row - 1);
}

const rowOf = async ({ value }) =>
  clicked.get(value) ?? (await ask("customer", { ...place(), search: value })).record.row - 1;

async function mark(setting) {
  if (boxes().some((box) => !box.value.trim()))
    return showMessage("Choose two customers first. Click their points, or type their IDs.");
  try {
    const rows = await Promise.all(boxes().map(rowOf));
    edit({ kind: "judge", setting, value: rows.map(String) });
    clearPair();
  } catch (error) {
    // The gate reports a lost server.
    if (error instanceof Refusal) showMessage(error.message);
  }
}

export function start() {
  byId("learn-weights").addEventListener("click", search);
  byId("give-examples").addEventListener("click", () => open("from-examples"));
  byId("close-finder").addEventListener("click", close);
  // On the window, so that a cure's own edit has been sent by then.
  addEventListener("click", ({ target }) => {
    if (target.closest("[data-search]")) search();
    if (target.dataset.mark) mark(target.dataset.mark);
  });
  addEventListener("keydown", answerByKey);
  new MutationObserver(takeFound).observe(byId("learning"), { childList: true, subtree: true });
  onFocus(({ picked }) => picked && isOn("from-examples") && takePicked(focus.picked));
  onAnswer(({ state, settings }, isNewTable) => {
    const isOtherOutcome = way === "from-outcome" && state.analysis.outcome !== searchedFor;
    if (way && (isNewTable || isOtherOutcome || settings.ignoresWeights)) close();
  });
}
