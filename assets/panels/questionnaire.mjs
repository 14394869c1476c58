// The offer of a questionnaire's scales, and the form that corrects and makes them.
import { byId, element, set, write } from "../core/dom.mjs";
import { edit, live, onAnswer, open, whenIdle } from "../core/live.mjs";
import { clearMessage } from "../core/messages.mjs";

// The tables whose offer was turned down.
const declined = new Set();
const WAYS = { "": "as it is", reversed: "reversed", out: "left out" };

const boxes = () => [...byId("scales").querySelectorAll("fieldset")];
const nameIn = (box) => box.querySelector("input").value.trim();

/** @param {Answer} answer */
export const offersScales = ({ table, weights }) => Boolean(weights.scales) && !declined.has(table);

/** @param {Answer} answer */
function drawOffer(answer) {
  set(byId("scales-offer"), "hidden", !offersScales(answer));
  write(byId("scales-found"), answer.weights.scales?.words ?? "");
  write(byId("review-scales"), answer.weights.scales?.label ?? "");
}

/** @param {ScaleOnOffer["items"][number]} item */
function question({ name, label, isReversed }) {
  const made = element("label", "item", element("span", "", label), element("select"));
  Object.assign(made.dataset, { item: name, way: isReversed ? "reversed" : "" });
  return made;
}

/** @param {ScaleOnOffer} scale */
function scaleBox({ name, remark, items }) {
  const field = Object.assign(element("input"), {
    value: name,
    ariaLabel: `Name of the scale ${name}`,
    maxLength: Number(byId("scales").dataset.longest),
  });
  const head = element("legend", "group-name", field, element("span", "hint", remark));
  return element("fieldset", "", head, element("div", "items", ...items.map(question)));
}

// A question can also move to any other scale, under the name that it has now.
function listChoices() {
  const all = boxes();
  for (const box of all) {
    const moves = all.flatMap((other, at) =>
      other === box ? [] : [[String(at), `to ${nameIn(other)}`]],
    );
    for (const list of box.querySelectorAll("select")) {
      const choices = [...Object.entries(WAYS), ...moves];
      list.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
      list.value = list.parentElement.dataset.way;
    }
  }
}

function correct({ target }) {
  if (target.matches("select")) {
    const item = target.parentElement;
    if (target.value in WAYS) item.dataset.way = target.value;
    else boxes()[target.value].querySelector(".items").append(item);
    target.focus();
  }
  listChoices();
}

function openEditor() {
  byId("scales").replaceChildren(...live.answer.weights.scales.scales.map(scaleBox));
  listChoices();
  write(byId("scales-fault"), "");
  byId("scales-editor").showModal();
  byId("make-scales").focus();
}

// A refusal is shown in the form, which keeps the corrections.
async function make() {
  const value = boxes().flatMap((box) =>
    [...box.querySelectorAll("label")].flatMap(({ dataset }) => [
      nameIn(box),
      dataset.item,
      dataset.way,
    ]),
  );
  edit({ kind: "scales", value });
  await whenIdle();
  if (!live.answer.repeated) return byId("scales-editor").close();
  write(byId("scales-fault"), byId("message-text").textContent);
  clearMessage();
}

/** @param {() => void} onDecline */
export function start(onDecline) {
  const onClick = (id, act) => byId(id).addEventListener("click", act);
  onAnswer(drawOffer);
  onAnswer(({ table }) => set(byId("use-survey"), "hidden", table === "survey"));
  onClick("use-survey", () => open("survey"));
  onClick("review-scales", openEditor);
  onClick("make-scales", make);
  onClick("cancel-scales", () => byId("scales-editor").close());
  onClick("decline-scales", () => {
    declined.add(live.answer.table);
    byId("scales-editor").close();
    drawOffer(live.answer);
    onDecline();
  });
  byId("scales").addEventListener("change", correct);
  // Ctrl+Z in a name must not undo the page.
  byId("scales-editor").addEventListener("keydown", (event) => event.stopPropagation());
}
