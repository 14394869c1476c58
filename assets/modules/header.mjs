import { byId, set, write } from "./dom.mjs";
import { onAnswer, open } from "./live.mjs";
import { switchTheme } from "./theme.mjs";

export function start() {
  byId("theme").addEventListener("click", switchTheme);
  byId("use-sample").addEventListener("click", () => open("sample"));
  byId("invite")?.addEventListener("click", () => byId("invitation").showModal());
  byId("close-invitation")?.addEventListener("click", () => byId("invitation").close());
  onAnswer(({ header, table, edition, state }, isNewTable) => {
    if (!isNewTable) return;
    write(byId("table-name"), header.name);
    write(byId("table-size"), header.size);
    set(byId("use-sample"), "hidden", header.isSample);
    set(byId("copy-link"), "hidden", !header.isShipped);
    byId("page").dataset.ready = "true";
    window.dash_clientside.set_props("table-opened", { data: { table, edition, reading: state.work.reading } });
  });
}
