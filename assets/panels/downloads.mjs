// Files on their way to the user. A browser takes one file for each click or key press and holds
// back the rest, so a file that finds that turn spent waits behind a button.
import { byId, element } from "../core/dom.mjs";
import { showMessage } from "../core/messages.mjs";
import { Refusal } from "../core/server.mjs";

let turnIsSpent = false;

function hand(blob, name) {
  const link = Object.assign(element("a"), { href: URL.createObjectURL(blob), download: name });
  turnIsSpent = true;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function offer(line, blob, name) {
  const button = Object.assign(element("button", "button primary", "Save"), {
    ariaLabel: `Save ${name}`,
  });
  button.addEventListener("click", () => {
    hand(blob, name);
    line.remove();
  });
  const dismiss = Object.assign(element("button", "button quiet", "×"), {
    ariaLabel: `Discard ${name}`,
  });
  dismiss.addEventListener("click", () => line.remove());
  line.replaceChildren(`${name} is ready.`, button, dismiss);
}

export async function download(name, making) {
  const line = byId("downloads").appendChild(element("p", "download", `Preparing ${name}…`));
  try {
    const blob = await making;
    if (turnIsSpent) return offer(line, blob, name);
    hand(blob, name);
  } catch (error) {
    showMessage(
      error instanceof Refusal
        ? error.message
        : `${name} was not saved: the server is not answering.`,
    );
  }
  line.remove();
}

export function start() {
  for (const kind of ["pointerdown", "keydown"])
    addEventListener(kind, () => (turnIsSpent = false), true);
}
