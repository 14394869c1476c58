// The model and the later file that the Apply tab is about, and the SQL's settings.
import { extras } from "./background.mjs";
import { setExtras } from "./cards.mjs";
import { byId } from "./dom.mjs";
import { onAccept, place } from "./live.mjs";
import { clearMessage, showMessage } from "./messages.mjs";
import { fetchFile } from "./server.mjs";
import { goTo, isShowing } from "./tabs.mjs";

const KEPT = "commensura-attached";

function keep(changes) {
  setExtras(changes);
  byId("drop-later").hidden = !extras.later;
  sessionStorage.setItem(KEPT, JSON.stringify({ model: extras.model, later: extras.later }));
}

export function attached(what, key) {
  clearMessage();
  keep({ [what]: key });
  if (!isShowing("apply")) goTo("apply");
}

export const detach = () => keep({ model: "", later: "" });

async function copySql() {
  try {
    await navigator.clipboard.writeText(await (await fetchFile("export/sql", { ...place(), extras })).text());
    showMessage("The SQL is on your clipboard.");
  } catch {
    showMessage("The SQL could not be copied. Download it instead.");
  }
}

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
    if (target.id === "drop-model") keep({ model: "" });
    if (target.id === "drop-later") keep({ later: "" });
    if (target.id === "copy-sql") copySql();
  });
  byId("dialect").addEventListener("change", ({ target }) => setExtras({ dialect: target.value }));
  byId("sql-table").addEventListener("change", ({ target }) => setExtras({ sqlTable: target.value }));
}
