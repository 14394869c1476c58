// A participant's page moves with the presenter, until they go somewhere else of their own accord.
import { byId, set, write } from "../core/dom.mjs";
import { live, onAccept, onAnswer, take, whenIdle } from "../core/live.mjs";
import { onNews, room } from "../core/room.mjs";
import { ask } from "../core/server.mjs";
import { isShowing, onTab } from "../core/tabs.mjs";

const AWAY = "commensura-away";
const RETRY_MS = 1000;
const WAITING = "You have joined. When the presenter shows a step, it will appear here.";
const LOST = "Reconnecting to the room…";
const LOCKED_OUT = "This room has restarted. Scan the new code to join again.";

const listeners = [];
let isAway = sessionStorage.getItem(AWAY) === "true";
// Where the page stood when it was last in step. Null until the page has opened.
let anchor = null;
// The presenter's place that was last put on the page.
let taken = "";
let arriving = null;
let isFetching = false;

const isParticipant = () => Boolean(room.news && !room.news.isPresenter);
export const isFollowing = () => isParticipant() && !isAway && Boolean(room.news.shown);
export const onFollowing = (listener) => listeners.push(listener);

// A drag leaves this as it is, so trying the sliders is no wandering off.
/** @param {Answer} answer */
const whereIs = ({ table, lesson }) => `${table} ${lesson?.step} ${lesson?.revealed}`;

const keyOf = ({ name, step, revealed, turn }) => `${name} ${step} ${revealed} ${turn}`;

function setAway(away) {
  isAway = away;
  taken = "";
  sessionStorage.setItem(AWAY, String(away));
  draw();
}

export const wanderOff = () => setAway(true);

function status() {
  if (room.isLockedOut) return LOCKED_OUT;
  if (!room.isConnected) return LOST;
  const isIdle = !room.news.shown && !Object.keys(room.news.questions).length;
  return isIdle ? WAITING : "";
}

function draw() {
  const words = isParticipant() && !isAway ? status() : "";
  write(byId("room-status"), words);
  set(byId("room-status"), "hidden", !words);
  set(byId("away"), "hidden", !(isParticipant() && isAway && room.news.shown));
  set(byId("page").dataset, "following", String(isFollowing()));
  for (const listener of listeners) listener();
}

async function catchUp() {
  if (isFetching || !anchor || !isFollowing()) return;
  const wanted = keyOf(room.news.shown.place);
  if (wanted === taken) return;
  isFetching = true;
  const answer = await ask("channel/step", {}).catch(() => null);
  if (answer?.state && isFollowing()) {
    [arriving, taken] = [answer, wanted];
    await take(answer);
  } else await new Promise((resume) => setTimeout(resume, RETRY_MS));
  isFetching = false;
  catchUp();
}

/** @param {Answer} answer */
function noticeMove(answer) {
  if (!anchor) return;
  if (answer !== arriving && whereIs(answer) !== anchor) wanderOff();
  anchor = whereIs(answer);
}

// After whatever the address asks for, which would otherwise count as wandering off.
async function begin() {
  const { isLinked, header } = live.answer;
  await whenIdle();
  anchor = whereIs(live.answer);
  if (isLinked || header.isOwn || !isShowing("explore")) wanderOff();
  catchUp();
}

export function start() {
  if (!byId("invitation")) return;
  let hasBegun = false;
  onAnswer(() => {
    if (!hasBegun) queueMicrotask(begin);
    hasBegun = true;
  });
  onAccept(noticeMove);
  onTab(() => anchor && !isShowing("explore") && wanderOff());
  onNews(() => {
    draw();
    catchUp();
  });
  byId("follow").addEventListener("click", () => {
    setAway(false);
    catchUp();
  });
}
