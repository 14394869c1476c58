import { byId, set, write } from "../core/dom.mjs";
import { kept } from "../core/kept.mjs";
import { onAnswer, open, resume } from "../core/live.mjs";
import { switchTheme } from "../core/theme.mjs";

export function start() {
  byId("theme").addEventListener("click", switchTheme);
  byId("use-sample").addEventListener("click", () => open("sample"));
  byId("use-own").addEventListener("click", () => resume(kept.files[0]));
  byId("invite")?.addEventListener("click", () => byId("invitation").showModal());
  byId("close-invitation")?.addEventListener("click", () => byId("invitation").close());
  onAnswer(({ header, table, edition, state }, isNewTable) => {
    const [own] = kept.files;
    set(byId("use-own"), "hidden", !(header.isSample && own && !own.isGone));
    set(byId("use-own"), "title", own ? `Go back to ${own.name}, as you left it` : "");
    if (!isNewTable) return;
    write(byId("table-name"), header.name);
    write(byId("table-size"), header.size);
    set(byId("use-sample"), "hidden", header.isSample);
    set(byId("copy-link"), "hidden", !header.isShipped);
    byId("page").dataset.ready = "true";
    window.dash_clientside.set_props("table-opened", {
      data: { table, edition, reading: state.analysis.reading },
    });
  });
}
