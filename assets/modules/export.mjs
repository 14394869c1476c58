import { extras } from "./background.mjs";
import { byId } from "./dom.mjs";
import { download } from "./downloads.mjs";
import { edit, live, place, whenIdle } from "./live.mjs";
import { showMessage } from "./messages.mjs";
import { ask, fetchFile } from "./server.mjs";

const MOST_RECIPE_BYTES = 5_000_000;

async function save({ export: what, name: given }) {
  await whenIdle();
  download(given ?? live.answer.export[what], fetchFile(`export/${what}`, { ...place(), extras }));
}

async function copyLink() {
  await whenIdle();
  const reply = await ask("export/link", place()).catch(() => null);
  if (!reply) return showMessage("No link was made: the server is not answering.");
  const link = new URL(reply.link, location).href;
  // A browser offers the clipboard only on localhost and over TLS.
  const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  byId("copy-link").dataset.link = link;
  showMessage(copied ? "The link is on your clipboard." : `Copy this link: ${link}`);
}

// Python refuses whatever is not a recipe, so a huge file need not be read whole.
export async function loadRecipe(file) {
  edit({ kind: "recipe", value: await file.slice(0, MOST_RECIPE_BYTES).text() });
}

export function start() {
  const menu = byId("export");
  addEventListener("click", ({ target }) => {
    const wanted = target.closest("[data-export]")?.dataset;
    if (wanted) save(wanted);
    if (!target.closest("summary")) menu.open = false;
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && (menu.open = false));
  byId("copy-link").addEventListener("click", copyLink);
}
