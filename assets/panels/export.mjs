import { extras } from "../core/background.mjs";
import { copy } from "../core/clipboard.mjs";
import { byId } from "../core/dom.mjs";
import { edit, live, place, whenIdle } from "../core/live.mjs";
import { ask, fetchFile } from "../core/server.mjs";
import { download } from "./downloads.mjs";

const MOST_RECIPE_BYTES = 5_000_000;

/** @param {DOMStringMap} wanted */
async function save({ export: what, name: given }) {
  await whenIdle();
  download(given ?? live.answer.export[what], fetchFile(`export/${what}`, { ...place(), extras }));
}

async function linkHere() {
  await whenIdle();
  const link = new URL((await ask("export/link", place())).link, location.href).href;
  byId("copy-link").dataset.link = link;
  return link;
}

// Python refuses whatever is not a recipe, so a huge file need not be read whole.
export async function loadRecipe(file) {
  edit({ kind: "recipe", value: await file.slice(0, MOST_RECIPE_BYTES).text() });
}

export function start() {
  addEventListener("click", ({ target }) => {
    const wanted = target.closest("[data-export]")?.dataset;
    if (wanted) save(wanted);
  });
  byId("copy-link").addEventListener("click", () => copy(linkHere(), "The link"));
}
