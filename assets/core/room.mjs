// The room's channel. A page asks for news in short requests, so waiting costs the server nothing.
import { byId } from "./dom.mjs";
import { showMessage } from "./messages.mjs";
import { askBriefly, LockedOut, Refusal } from "./server.mjs";

const POLL_MS = 500;
const RETRY_MS = 1500;

export const room = {
  /** @type {RoomNews | null} Null outside a room, and until the first reply. */
  news: null,
  isConnected: true,
  isLockedOut: false,
};

const listeners = [];
// Answers that the server has not confirmed, by their question's key.
const unsent = new Map();
let wantsAll = true;
let isHurried = false;
let wake = () => {};

/** @param {(news: RoomNews) => void} listener Also hears when the connection comes and goes. */
export const onNews = (listener) => listeners.push(listener);

// Asks at once, as after a request that changed the room.
export function refresh() {
  wantsAll = isHurried = true;
  wake();
}

// Answers the question of this kind. It shows as `own` at once, and is sent until it arrives.
export function respond(kind, value) {
  unsent.set(room.news.questions[kind].key, { value });
  announce();
  refresh();
}

export const isUnsent = (kind) => unsent.has(room.news?.questions[kind]?.key);

function announce() {
  if (!room.news) return;
  for (const question of Object.values(room.news.questions))
    if (unsent.has(question.key)) question.own = unsent.get(question.key).value;
  for (const listener of listeners) listener(room.news);
}

// One request at a time, so that neither news nor answers overtake each other.
async function exchange() {
  const [oldest] = unsent;
  if (!oldest) {
    const seen = wantsAll ? 0 : room.news.revision;
    wantsAll = false;
    return askBriefly(`channel/news?seen=${seen}`);
  }
  const [key, sent] = oldest;
  const news = await askBriefly("channel/answer", { key, value: sent.value }).catch((error) => {
    if (!(error instanceof Refusal) || error instanceof LockedOut) throw error;
    showMessage(error.message);
    refresh();
  });
  if (unsent.get(key) === sent) unsent.delete(key);
  return news;
}

async function listen() {
  for (;;) {
    isHurried = false;
    const reply = await exchange().catch((error) => error);
    const isLost = reply instanceof Error;
    const wasConnected = room.isConnected;
    Object.assign(room, { isConnected: !isLost, isLockedOut: reply instanceof LockedOut });
    if (isLost) wantsAll = true;
    else if (reply) room.news = reply;
    // A listener's fault must not end the loop.
    if (reply || !wasConnected) queueMicrotask(announce);
    if (!isLost && (isHurried || unsent.size)) continue;
    await new Promise((resume) => {
      wake = () => resume(null);
      if (!document.hidden || unsent.size) setTimeout(resume, isLost ? RETRY_MS : POLL_MS);
    });
  }
}

export function start() {
  if (!byId("invitation")) return;
  document.addEventListener("visibilitychange", refresh);
  for (const event of ["online", "pageshow"]) addEventListener(event, refresh);
  listen();
}
