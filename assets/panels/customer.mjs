// The card beside a hovered point, and the customer that a click picks out.
import { badge, byId, element } from "../core/dom.mjs";
import { focus, focusOn } from "../core/focus.mjs";
import { edit, isIdle, live, onAnswer, place, undo, whenIdle } from "../core/live.mjs";
import { clearMessage, showMessage } from "../core/messages.mjs";
import { ask, Refusal } from "../core/server.mjs";

const GAP = 16;
let wanted = null;
let asking = false;
// After a click the card stays, so that its button can be reached, until the pointer strays.
const STRAY = 60;
let isHeld = false;
let file = "";

// The gate reports a lost server, so a failed look-up only shows nothing.
const lookUp = (who) => ask("customer", { ...place(), ...who }).catch(() => null);

export async function pick(who) {
  const same = who?.row !== undefined && who.row + 1 === focus.picked?.record.row;
  byId("find-customer").value = "";
  const customer = who && !same ? await lookUp(who) : null;
  focusOn({ picked: customer && { ...customer, isFromPlot: "point" in who } });
  if (customer && wanted?.point === who.point && "point" in who) holdCard(customer);
  else releaseCard();
}

export async function leaveOut({ title, record }) {
  const { edition } = live.answer;
  edit({ kind: "leave-out", value: record.fileRow });
  await whenIdle();
  if (live.answer.edition !== edition)
    showMessage(`${title} is left out. The Data tab lists who is.`, { label: "Undo", act: undo });
}

function holdCard(customer) {
  const button = element("button", "button", "Leave this customer out");
  button.addEventListener("click", () => leaveOut(customer), { once: true });
  isHeld = true;
  drawCard(customer, wanted, button);
}

function releaseCard() {
  if (!isHeld) return;
  isHeld = false;
  wanted = null;
  drawCard(null);
}

function releaseIfStrayed({ clientX: x, clientY: y }) {
  if (!isHeld) return;
  const { left, right, top, bottom } = byId("customer").getBoundingClientRect();
  if (Math.max(left - x, x - right, top - y, y - bottom) > STRAY) releaseCard();
}

async function search(text) {
  try {
    focusOn({
      picked: { ...(await ask("customer", { ...place(), search: text })), isFromPlot: true },
    });
    clearMessage();
  } catch (error) {
    focusOn({ picked: null });
    if (error instanceof Refusal) showMessage(error.message);
  }
}

// `target` is { point, x, y } in the window, or null for nobody.
export async function hover(target) {
  if (isHeld || target?.point === wanted?.point) return;
  wanted = target;
  if (!target) return drawCard(null);
  if (asking) return;
  asking = true;
  let asked, customer;
  while (wanted && asked !== wanted) {
    asked = wanted;
    customer = await lookUp({ point: asked.point });
  }
  asking = false;
  if (wanted && !isHeld) drawCard(customer, wanted);
}

function drawCard(customer, at, ...actions) {
  const card = byId("customer");
  card.hidden = !customer;
  focusOn({ hovered: customer });
  if (!customer) return;
  const { from, to } = customer.record;
  const move =
    from && to && from !== to
      ? ["Moved", badge(from), "→", badge(to)]
      : ["Segment", badge(to || from)];
  const values = customer.values.flatMap(([name, value]) => [
    element("dt", "", name),
    element("dd", "", value),
  ]);
  const chances = customer.chances.flatMap(([number, chance]) => [badge(number), chance]);
  card.replaceChildren(
    element("h3", "", customer.title),
    element("p", "", ...move),
    ...(chances.length ? [element("p", "", "Probability", ...chances)] : []),
    element("dl", "", ...values),
    ...actions,
  );
  const { offsetWidth: width, offsetHeight: height } = card;
  const left = at.x + GAP + width < innerWidth ? at.x + GAP : at.x - GAP - width;
  const top = Math.min(at.y - GAP, innerHeight - height - GAP);
  card.style.translate = `${Math.max(0, left)}px ${Math.max(0, top)}px`;
}

export function start() {
  addEventListener("keydown", ({ key }) => key === "Escape" && pick(null));
  byId("find-customer").addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.value.trim()) search(target.value);
  });
  addEventListener("pointermove", releaseIfStrayed, true);
  onAnswer(followPicked);
}

// A filter changes the rows in use, so the customer is found again by their row in the file.
/** @param {Answer} answer */
async function followPicked({ table, state }, isNewTable) {
  releaseCard();
  hover(null);
  const { sheet, separator, header_row, extra_rows } = state.analysis.reading;
  const [picked, before] = [focus.picked, file];
  file = JSON.stringify([table, sheet, separator, header_row, extra_rows]);
  if (isNewTable) byId("find-customer").value = "";
  if (!picked || !(isIdle() || isNewTable)) return;
  // Meanwhile their old place may be another's.
  if (isNewTable) focusOn({ picked: null });
  const shown = focus.picked;
  const fresh = file === before ? await lookUp({ fileRow: picked.record.fileRow }) : null;
  if (focus.picked === shown) focusOn({ picked: fresh && { ...picked, ...fresh } });
}
