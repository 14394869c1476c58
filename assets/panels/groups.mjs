// The offer of groups, and the form that makes or changes one.
import { byId, element, fill, set, write } from "../core/dom.mjs";
import { edit, live, onAnswer, whenIdle } from "../core/live.mjs";
import { clearMessage } from "../core/messages.mjs";
import * as questionnaire from "./questionnaire.mjs";

// The tables whose offer was turned down.
const declined = new Set();
let editing = "";

/** @param {Answer} answer */
function drawOffers(answer) {
  const { offers, isGroupable } = answer.weights;
  set(byId("new-group"), "hidden", !isGroupable);
  // One offer at a time: groups of questions wait until their scales are made or turned down.
  const isWaiting = questionnaire.offersScales(answer);
  set(byId("offers"), "hidden", !offers.length || isWaiting || declined.has(answer.table));
  set(byId("take-offers"), "hidden", offers.length < 2);
  const chip = (button, { name, label, hint }) => {
    write(button, `+ ${label}`);
    set(button, "title", hint);
    set(button, "value", name);
  };
  fill(byId("offered"), offers, () => element("button", "chip"), chip);
}

/** @param {WeightRow} row */
function choice({ name, label, group }, checked) {
  const box = Object.assign(element("input"), { type: "checkbox", value: name, checked });
  const where = group && group !== editing ? `in ${group}` : "";
  return element("label", "", box, element("span", "", label), element("span", "hint", where));
}

// `group` is "" for a new one.
function openEditor(group, members) {
  editing = group;
  const columns = live.answer.weights.rows.filter((row) => !row.members);
  const choices = columns.map((row) => choice(row, members.includes(row.name)));
  byId("group-members").replaceChildren(...choices);
  write(byId("group-title"), group ? `Edit ${group}` : "New group");
  write(byId("group-fault"), "");
  byId("group-name").value = group;
  byId("dissolve-group").hidden = !group;
  byId("group-editor").showModal();
}

function editFrom(name) {
  const { rows } = live.answer.weights;
  const row = rows.find((each) => each.name === name);
  const group = row.members ? row : rows.find((each) => each.name === row.group);
  openEditor(group?.name ?? "", group?.members ?? [name]);
}

// A refusal is shown in the form, which keeps what was ticked.
async function save() {
  const value = [...byId("group-members").querySelectorAll(":checked")].map((box) => box.value);
  edit({ kind: "group", column: editing, setting: byId("group-name").value, value });
  await whenIdle();
  if (!live.answer.repeated) return byId("group-editor").close();
  write(byId("group-fault"), byId("message-text").textContent);
  clearMessage();
}

export function start() {
  const onClick = (id, act) => byId(id).addEventListener("click", act);
  const take = (value) => edit({ kind: "suggested", value });
  onAnswer(drawOffers);
  questionnaire.start(() => drawOffers(live.answer));
  // The second click of a double one would take whichever offer has moved under the pointer.
  onClick("offered", ({ target, detail }) => target.value && detail < 2 && take([target.value]));
  onClick("take-offers", () => take(live.answer.weights.offers.map(({ name }) => name)));
  onClick("decline-offers", () => {
    declined.add(live.answer.table);
    drawOffers(live.answer);
  });
  onClick("new-group", () => openEditor("", []));
  onClick("rows", ({ target }) => {
    if (target.matches(".regroup")) editFrom(target.closest("[data-column]").dataset.column);
  });
  onClick("save-group", save);
  onClick("cancel-group", () => byId("group-editor").close());
  onClick("dissolve-group", () => {
    edit({ kind: "ungroup", column: editing });
    byId("group-editor").close();
  });
  byId("group-editor").addEventListener("keydown", (event) => {
    // Ctrl+Z in the name must not undo the page.
    event.stopPropagation();
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    save();
  });
}
