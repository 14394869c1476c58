// The dialog of components/preparing/dialog.py. Python writes the formula and tries it out.
import { byId, element, set, write } from "../core/dom.mjs";
import { edit, live, place, whenIdle } from "../core/live.mjs";
import { ask, Refusal } from "../core/server.mjs";
import { answersIn, drawFields, tickRuns } from "./draft_fields.mjs";

const PAUSE_MS = 120;
let draft = null; // see Draft in page_state/drafts/draft.py
let preview = null;
let hasFields = false;
let timer = 0;
let asking = Promise.resolve();
let asked = null;

const isFilter = () => draft.way === "filter";

function begin(way, editing) {
  draft = { way, editing };
  [preview, hasFields] = [null, false];
  const what = isFilter() ? "filter" : "column";
  const title = isFilter() ? "Filter rows" : "New column";
  write(byId("draft-title"), editing ? `Edit ${isFilter() ? "the filter" : editing}` : title);
  write(byId("draft-submit"), editing ? "Save" : `Add ${what}`);
  write(byId("draft-formula-label"), isFilter() ? "Keep the rows where" : "Formula");
  const name = isFilter() ? "Why the others are left out" : "Name";
  write(byId("draft-name-label"), name);
  byId("draft-name").ariaLabel = name;
  byId("draft-ways").hidden = isFilter() || Boolean(editing);
  for (const button of byId("draft-ways").querySelectorAll("button"))
    button.ariaPressed = String(button.dataset.way === way);
  for (const part of ["fields", "result", "completions"]) byId(`draft-${part}`).replaceChildren();
  byId("draft-formula").value = byId("draft-name").value = "";
  if (!byId("draft").open) byId("draft").showModal();
  if (editing || way === "formula") byId("draft-formula").focus();
  change({}, 0);
}

function change(changes, delay = PAUSE_MS) {
  draft = { ...draft, before_caret: "", ...changes };
  byId("draft").ariaBusy = "true";
  clearTimeout(timer);
  timer = setTimeout(tryOut, delay);
}

// One question at a time, and only the newest draft's answer is shown.
function tryOut() {
  asking = asking.then(async () => {
    if (asked === draft) return;
    asked = draft;
    const found = await ask("draft", { ...place(), draft }).catch((error) => ({
      problem: error instanceof Refusal ? error.message : "The server is not answering.",
    }));
    if (asked !== draft) return;
    preview = found;
    if (found.fields) drawForm(found);
    drawResult(found);
    byId("draft").ariaBusy = "false";
  });
  return asking;
}

function drawForm({ fields, formulas, completions, uses, edit: change }) {
  if (!hasFields) drawFields(byId("draft-fields"), fields);
  hasFields = true;
  const [formula, name, use] = ["formula", "name", "use"].map((part) => byId(`draft-${part}`));
  const isSeveral = formulas.length > 1;
  const texts = formulas.map(([name, text]) => (isSeveral ? `${name} = ${text}` : text));
  if (draft.formula === undefined) set(formula, "value", texts.join("\n"));
  if (draft.name === undefined) set(name, "value", formulas[0]?.[0] ?? "");
  formula.readOnly = draft.way === "shares";
  name.parentElement.hidden = formula.readOnly || (Boolean(draft.editing) && !isFilter());
  use.parentElement.hidden = !uses.length;
  use.replaceChildren(...uses.map(([value, label]) => new Option(label, value)));
  use.value = change?.setting;
  byId("draft-completions").replaceChildren(...completions.map(completion));
}

function completion({ shown, start }) {
  const button = element("button", "chip", shown);
  button.type = "button";
  button.addEventListener("click", () => {
    const box = byId("draft-formula");
    box.setRangeText(start, 0, draft.before_caret.length, "end");
    box.focus();
    byId("draft-completions").replaceChildren();
    change({ formula: box.value }, 0);
  });
  return button;
}

function drawResult(found) {
  const { problem, pointed, next_step, summary, warnings = [], sample = [], completions } = found;
  const parts = [];
  // A name that is still being typed is no mistake yet.
  if (completions?.length && problem) parts.push(element("p", "hint", "Tab takes the first name."));
  else if (problem) {
    parts.push(element("p", "problem", problem));
    if (pointed)
      parts.push(element("code", "", pointed[0], element("mark", "", pointed[1]), pointed[2]));
  }
  if (next_step) parts.push(element("p", "hint", next_step));
  if (summary) parts.push(element("p", "", summary));
  parts.push(...warnings.map((warning) => element("p", "problem", warning)));
  const line = (cells, at) =>
    element("tr", "", ...cells.map((cell) => element(at ? "td" : "th", "", cell)));
  if (sample.length) parts.push(element("table", "", ...sample.map(line)));
  byId("draft-result").replaceChildren(...parts);
  byId("draft-submit").ariaDisabled = String(!found.edit);
}

// The dialog stays, with what was typed, if the edit is refused.
async function submit() {
  await tryOut();
  const wanted = preview?.edit;
  if (!wanted) return;
  preview = null;
  const before = live.answer;
  edit(wanted);
  await whenIdle();
  if (live.answer === before || live.answer.repeated)
    drawResult({ problem: byId("message-text").textContent });
  else byId("draft").close();
}

function choose({ target }) {
  const fields = byId("draft-fields");
  if (target.name === "column") {
    // The other fields were about the last column.
    for (const field of [...fields.children]) if (!field.contains(target)) field.remove();
    hasFields = false;
  }
  change({ answers: answersIn(fields), formula: undefined });
}

function pressKey(event) {
  // Undo and the lessons' keys are for the page behind.
  event.stopPropagation();
  if (event.target.id !== "draft-formula" || event.shiftKey) return;
  const offered = byId("draft-completions").querySelector("button");
  if (event.key === "Tab" && offered && !preview?.edit && draft === asked) offered.click();
  else if (event.key === "Enter") submit();
  else return;
  event.preventDefault();
}

export function start() {
  const dialog = byId("draft");
  byId("data").addEventListener("click", ({ target }) => {
    const { drafts, editing, way } = target.dataset;
    if (drafts || way) begin(drafts ?? way, editing ?? "");
  });
  const fields = byId("draft-fields");
  tickRuns(fields);
  fields.addEventListener("input", (event) => event.target.matches("input") && choose(event));
  fields.addEventListener("change", (event) => event.target.matches("select") && choose(event));
  byId("draft-formula").addEventListener("input", ({ target: { value, selectionStart } }) => {
    byId("draft-completions").replaceChildren();
    change({ formula: value, before_caret: value.slice(0, selectionStart) });
  });
  byId("draft-name").addEventListener("input", ({ target }) => change({ name: target.value }));
  byId("draft-use").addEventListener("change", ({ target }) => change({ use: target.value }));
  byId("draft-cancel").addEventListener("click", () => dialog.close());
  dialog.addEventListener("keydown", pressKey);
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
}
