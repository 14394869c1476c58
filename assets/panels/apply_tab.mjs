// The model and the two files that the Apply tab is about, and the SQL's settings.
import { extras } from "../core/background.mjs";
import { copy } from "../core/clipboard.mjs";
import { byId } from "../core/dom.mjs";
import { onAccept, place } from "../core/live.mjs";
import { clearMessage } from "../core/messages.mjs";
import { fetchFile } from "../core/server.mjs";
import { goTo, isShowing } from "../core/tabs.mjs";
import { setExtras } from "./cards.mjs";

const KEPT = "commensura-attached";
const NOTHING = { model: "", later: "", laterSheet: "", earlier: "", earlierSheet: "" };

function keep(changes) {
  setExtras(changes);
  byId("drop-later").hidden = !extras.later;
  sessionStorage.setItem(KEPT, JSON.stringify(extras, Object.keys(NOTHING)));
}

// A sheet was chosen for one file, and goes with it.
const hold = (what, key) =>
  keep(what === "model" ? { model: key } : { [what]: key, [`${what}Sheet`]: "" });

export function attached(what, key) {
  clearMessage();
  hold(what, key);
  if (!isShowing("apply")) goTo("apply");
}

export const detach = () => keep(NOTHING);

const sql = async () => (await fetchFile("export/sql", { ...place(), extras })).text();

export function start() {
  keep(JSON.parse(sessionStorage.getItem(KEPT)) ?? {});
  let table = null;
  onAccept((answer) => {
    if (answer.lesson) return;
    // A loaded model stays, with its file: opening last year's file is how to see who moved.
    if (table && table !== answer.table && !extras.model) detach();
    ({ table } = answer);
  });
  byId("apply").addEventListener("click", ({ target }) => {
    if (target.id.startsWith("drop-")) hold(target.id.slice("drop-".length), "");
    if (target.id === "pick-earlier") byId("earlier-file").click();
    if (target.id === "copy-sql") copy(sql(), "The SQL");
  });
  byId("apply").addEventListener("change", ({ target }) => {
    if (target.dataset.extra) keep({ [target.dataset.extra]: target.value });
  });
  byId("dialect").addEventListener("change", ({ target }) => setExtras({ dialect: target.value }));
  byId("sql-table").addEventListener("change", ({ target }) =>
    setExtras({ sqlTable: target.value }),
  );
}
