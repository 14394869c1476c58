import { byId, write } from "../core/dom.mjs";
import { live, open } from "../core/live.mjs";
import { showMessage } from "../core/messages.mjs";
import { accepted, checkAdmitted, Refusal } from "../core/server.mjs";
import { isShowing } from "../core/tabs.mjs";
import { attached } from "./apply_tab.mjs";
import { loadRecipe } from "./export.mjs";
import { opened } from "./own_lesson.mjs";

const HEAD_BYTES = 200;

let current = null;
let reading = false;
export const isUploading = () => reading || current !== null;

function report(phase, title = "", step = "", fraction = null) {
  byId("upload").dataset.phase = phase;
  write(byId("upload-title"), title);
  write(byId("upload-step"), step);
  if (fraction === null) byId("upload-progress").removeAttribute("value");
  else byId("upload-progress").value = fraction;
}

// fetch cannot report how much of a file has been sent.
function transmit(request, route, file) {
  return new Promise((resolve, reject) => {
    request.open("POST", `api/${route}`);
    request.responseType = "json";
    request.setRequestHeader("X-File-Name", encodeURIComponent(file.name));
    request.upload.onprogress = ({ loaded, total }) =>
      report("busy", file.name, "Loading the file", loaded / (total || 1));
    request.upload.onload = () => report("busy", file.name, "Reading it and finding the segments");
    request.onload = resolve;
    request.onerror = request.onabort = reject;
    request.send(file);
  });
}

/**
 * @param {File} file
 * @param {string} route
 * @param {(reply: any) => unknown} onStored
 */
async function upload(file, route = "upload", onStored = ({ table }) => open(table)) {
  const { limit, refusal } = byId("file").dataset;
  if (file.size > Number(limit)) return showMessage(refusal);
  const earlier = current;
  const request = new XMLHttpRequest();
  current = request;
  earlier?.abort();
  document.dispatchEvent(new Event("unsettled"));
  report("busy", file.name, "Loading the file", 0);
  try {
    await transmit(request, route, file);
    checkAdmitted(request);
    await onStored(accepted(request.response));
  } catch (error) {
    if (current !== request) return;
    const lost = "Commensura’s server is not answering, or the file could not be read.";
    showMessage(`${file.name} was not opened. ${error instanceof Refusal ? error.message : lost}`);
  }
  if (current !== request) return;
  current = null;
  report("idle");
  document.dispatchEvent(new Event("unsettled"));
}

const attach = (what) => (file) => upload(file, `attach/${what}`, ({ key }) => attached(what, key));

// A recipe, a model or a lesson is known by its first line, whatever it is called and however it arrives.
async function receive(file, onTable) {
  reading = true;
  document.dispatchEvent(new Event("unsettled"));
  // A file that cannot be read is reported when it is sent.
  const head = await file
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => "");
  const format = head.match(/"format":\s*"commensura-(recipe|model|lesson)"/)?.[1];
  if (format === "model") attach("model")(file);
  else if (format === "lesson") upload(file, `lesson/open?table=${live.answer?.table}`, opened);
  else if (format || /\.json$/i.test(file.name)) await loadRecipe(file);
  else onTable(file);
  reading = false;
  document.dispatchEvent(new Event("unsettled"));
}

export function start() {
  const pickers = {
    file: (file) => receive(file, upload),
    "later-file": attach("later"),
    "earlier-file": attach("earlier"),
    "model-file": attach("model"),
    "recipe-file": loadRecipe,
  };
  for (const [id, onPicked] of Object.entries(pickers)) {
    byId(id)?.addEventListener("change", ({ target }) => {
      if (target.files[0]) onPicked(target.files[0]);
      // Or picking the same file again would not count as a change.
      target.value = "";
    });
  }
  const withFiles = (handle) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    handle(event);
  };
  const invite = () =>
    current ||
    report(
      "over",
      isShowing("apply") ? "Drop to assign" : "Drop to open",
      "CSV, Excel, Parquet, SPSS or Stata, with a row for each customer.",
    );
  const withdraw = () => current || report("idle");
  addEventListener("dragover", withFiles(invite));
  addEventListener(
    "dragleave",
    withFiles((event) => event.relatedTarget || withdraw()),
  );
  addEventListener(
    "drop",
    withFiles(({ dataTransfer }) => {
      withdraw();
      const [file] = dataTransfer.files;
      if (file) receive(file, isShowing("apply") ? attach("later") : upload);
    }),
  );
}
