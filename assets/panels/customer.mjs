// The card beside a hovered point, and the customer that a click picks out.
import { badge, byId, element } from "../core/dom.mjs";
import { focus, focusOn } from "../core/focus.mjs";
import { isIdle, onAnswer, place } from "../core/live.mjs";
import { clearMessage, showMessage } from "../core/messages.mjs";
import { ask, Refusal } from "../core/server.mjs";

const GAP = 16;
let wanted = null;
let asking = false;

// The gate reports a lost server, so a failed look-up only shows nothing.
const lookUp = (who) => ask("customer", { ...place(), ...who }).catch(() => null);

export async function pick(who) {
  const same = who?.row !== undefined && who.row + 1 === focus.picked?.record.row;
  byId("find-customer").value = "";
  const customer = who && !same ? await lookUp(who) : null;
  focusOn({ picked: customer && { ...customer, isFromPlot: "point" in who } });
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
  if (target?.point === wanted?.point) return;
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
  if (wanted) drawCard(customer, wanted);
}

function drawCard(customer, at) {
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
  onAnswer(async (_, isNewTable) => {
    hover(null);
    if (isNewTable) byId("find-customer").value = "";
    const picked = focus.picked;
    if (!picked || !(isIdle() || isNewTable)) return;
    const fresh = isNewTable ? null : await lookUp({ row: picked.record.row - 1 });
    if (focus.picked === picked) focusOn({ picked: fresh && { ...picked, ...fresh } });
  });
}
