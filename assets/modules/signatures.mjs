// Sends the form of components/signatures.py, and opens the table that it makes.
import { open, place } from "./live.mjs";
import { showMessage } from "./messages.mjs";
import { ask, Refusal } from "./server.mjs";
import { goTo } from "./tabs.mjs";

const LISTS = ["shares", "sums", "means"];
let isBusy = false;

async function summarise(form) {
  if (isBusy) return;
  isBusy = true;
  const fields = new FormData(form);
  const given = [...fields].filter(([, value]) => value !== "");
  const plan = Object.fromEntries([...given, ...LISTS.map((name) => [name, fields.getAll(name)])]);
  showMessage("Adding up the lines…");
  try {
    await open((await ask("summarise", { ...place(), plan })).table);
    goTo("explore");
  } catch (error) {
    showMessage(error instanceof Refusal ? error.message : "No table was made: the server is not answering.");
  }
  isBusy = false;
}

export function start() {
  const card = document.querySelector("[data-card=signatures]");
  card.addEventListener("submit", (event) => (event.preventDefault(), summarise(event.target)));
  card.addEventListener("click", ({ target, detail }) => {
    if (detail > 1) return;
    if (target.id === "summarise") summarise(target.form);
    if (target.id === "use-transactions") open("transactions");
  });
}
