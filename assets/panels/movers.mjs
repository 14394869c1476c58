// Feeds the grid a page at a time, once the answers pause.
import { subjectOf } from "../core/background.mjs";
import { byId, set, write } from "../core/dom.mjs";
import { focus, focusOn, onFocus } from "../core/focus.mjs";
import { isIdle, live, onAnswer, place } from "../core/live.mjs";
import { ask } from "../core/server.mjs";
import { isShowing, onTab } from "../core/tabs.mjs";
import { leaveOut, pick } from "./customer.mjs";

const PAUSE_MS = 150;
let grid = null;
let timer = 0;
let shown = "";

function datasource(question) {
  return {
    async getRows({ startRow, sortModel, successCallback, failCallback }) {
      const order = { sort: sortModel[0]?.colId, descending: sortModel[0]?.sort === "desc" };
      try {
        const { rows, count } = await ask("movers", { ...question, ...order, start: startRow });
        successCallback(rows, count);
        set(byId("who-moved").dataset, "count", String(count));
        set(byId("who-moved").dataset, "stale", "false");
      } catch {
        shown = "";
        failCallback();
      }
    },
  };
}

function refresh() {
  if (!grid || !isIdle()) return refreshSoon();
  const question = { ...place(), flow: focus.flow };
  shown = subject();
  grid.setGridOption("datasource", datasource(question));
}

const subject = () => subjectOf(live.answer) + focus.flow;

function refreshSoon() {
  clearTimeout(timer);
  const stale = subject() !== shown;
  set(byId("who-moved").dataset, "stale", String(stale));
  if (stale && isShowing("explore")) timer = setTimeout(refresh, PAUSE_MS);
}

function explain() {
  const [source, target] = focus.flow ?? [];
  let hint = "Click a row to find it on the plots, or a point to see its row.";
  if (focus.flow) hint = `Only those who went from segment ${source} to ${target}.`;
  else if (!live.answer.segments.flows.length)
    hint = "Customers appear here when they change segment.";
  write(byId("movers-hint"), hint);
  set(byId("all-flows"), "hidden", !focus.flow);
  refreshSoon();
}

async function connect() {
  try {
    grid = await window.dash_ag_grid.getApiAsync("movers");
  } catch {
    return void setTimeout(connect, 200);
  }
  const pickRow = ({ data }) => data && pick({ row: data.row - 1 });
  grid.addEventListener("rowClicked", pickRow);
  grid.addEventListener("cellKeyDown", (cell) => cell.event.key === "Enter" && pickRow(cell));
}

export function start() {
  connect();
  const aboutPicked = ["to-why", "leave-out"].map(byId);
  for (const link of aboutPicked) link.hidden = true;
  byId("leave-out").addEventListener("click", () => leaveOut(focus.picked));
  byId("all-flows").addEventListener("click", () => focusOn({ flow: null }));
  onAnswer(explain);
  onTab(() => live.answer && refreshSoon());
  onFocus((changes) => {
    if ("flow" in changes) explain();
    if (!("picked" in changes)) return;
    for (const link of aboutPicked) set(link, "hidden", !focus.picked);
    // A row that was clicked is in sight already, and pinning it would shift the table.
    const pinned = Boolean(focus.picked?.isFromPlot);
    if (pinned || !focus.picked) grid?.deselectAll();
    grid?.setGridOption("pinnedTopRowData", pinned ? [focus.picked.record] : []);
    set(byId("who-moved").dataset, "picked", String(pinned));
  });
}
