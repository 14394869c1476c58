// Copies text that is still on its way. WebKit allows the write only during the click itself.
import { byId } from "./dom.mjs";
import { showMessage } from "./messages.mjs";
import { Refusal } from "./server.mjs";

async function written(coming) {
  try {
    const blob = coming.then((text) => new Blob([text], { type: "text/plain" }));
    // The caller reports a failure to get the text.
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

// A browser offers the clipboard only on localhost and over TLS. Selected text can be copied anywhere.
function offer(text, what) {
  const [dialog, box] = [byId("copying"), byId("copying-text")];
  byId("copying-title").textContent = `${what} is ready to copy`;
  box.value = text;
  dialog.showModal();
  box.select();
  byId("copying-done").onclick = () => {
    box.select();
    if (!document.execCommand("copy")) return;
    dialog.close();
    showMessage(`${what} is on your clipboard.`);
  };
  byId("copying-close").onclick = () => dialog.close();
}

// Call it in the click, before any await.
export async function copy(coming, what) {
  const isWritten = written(coming);
  try {
    const text = await coming;
    if (await isWritten) showMessage(`${what} is on your clipboard.`);
    else offer(text, what);
  } catch (error) {
    showMessage(
      error instanceof Refusal
        ? error.message
        : `${what} was not copied: the server is not answering.`,
    );
  }
}
