// Keeps what is chosen in the form of components/transactions.py, and opens the table that it makes.
import { extras } from "../core/background.mjs";
import { live, onAnswer, open, place } from "../core/live.mjs";
import { clearMessage, showMessage } from "../core/messages.mjs";
import { ask, Refusal } from "../core/server.mjs";
import { goTo } from "../core/tabs.mjs";
import { setExtras } from "./cards.mjs";

// By table, so that Undo brings back the choices with the lines. Python guesses whatever is absent.
const chosenFor = new Map();
let isBusy = false;

// Another sheet or header row has other columns.
/** @param {Answer} answer */
function columnsOf({ table, state }) {
  const { sheet, separator, header_row } = state.analysis.reading;
  return JSON.stringify([table, sheet, separator, header_row]);
}

function withChoice(plan, control) {
  const { name, value, dataset, form } = control;
  if (control.type === "checkbox") return { ...plan, [name]: new FormData(form).getAll(name) };
  if (name === "rates") {
    const rates = Object.entries({ ...plan.rates, [dataset.level]: value.trim() });
    return { ...plan, rates: Object.fromEntries(rates.filter(([, rate]) => rate)) };
  }
  if (name === "fates") {
    const others = (plan.fates ?? []).filter(
      ([column, level]) => column !== dataset.of || level !== dataset.level,
    );
    return { ...plan, fates: [...others, [dataset.of, dataset.level, value]] };
  }
  return { ...plan, [name]: name === "amount_of" ? value || null : value };
}

function choose({ target }) {
  extras.plan = withChoice(extras.plan, target);
  chosenFor.set(columnsOf(live.answer), extras.plan);
  clearMessage();
  // A list can change the other guesses. Drawing the form again under a box would disturb typing.
  if (target.matches("select")) setExtras({});
}

async function summarise() {
  if (isBusy) return;
  isBusy = true;
  showMessage("Adding up the lines…");
  try {
    await open((await ask("summarise", { ...place(), extras })).table);
    goTo("explore");
  } catch (error) {
    showMessage(
      error instanceof Refusal ? error.message : "No table was made: the server is not answering.",
    );
    setExtras({});
  }
  isBusy = false;
}

export function start() {
  const card = document.querySelector("[data-card=transactions]");
  onAnswer((_, isNewTable) => {
    if (isNewTable) setExtras({ plan: chosenFor.get(columnsOf(live.answer)) ?? {} });
  });
  card.addEventListener("input", (event) => event.target.matches("input") && choose(event));
  card.addEventListener("change", (event) => event.target.matches("select") && choose(event));
  card.addEventListener("submit", (event) => {
    event.preventDefault();
    summarise();
  });
  card.addEventListener("click", ({ target, detail }) => {
    if (detail > 1) return;
    if (target.id === "summarise") summarise();
    if (target.id === "use-transactions") open("transactions");
  });
}
