// Tells the room which step the presenter's page is on.
import { byId, write } from "../core/dom.mjs";
import { live, onAccept } from "../core/live.mjs";
import { showMessage } from "../core/messages.mjs";
import { onNews, refresh, room } from "../core/room.mjs";
import { ask, Refusal } from "../core/server.mjs";

const RETRY_MS = 1000;

// Only a change is told, so a second tab on the presenter's own file leaves the room where it is.
let told = "null";
let isTelling = false;

async function tell() {
  if (isTelling || !room.news?.isPresenter || !live.answer) return;
  const place = live.answer.state.lesson ?? null;
  if (JSON.stringify(place) === told) return;
  isTelling = true;
  const reply = await ask("channel/lead", { place }).catch((error) => error);
  if (reply instanceof Refusal) showMessage(reply.message);
  if (reply instanceof Refusal || !(reply instanceof Error)) told = JSON.stringify(place);
  else await new Promise((resume) => setTimeout(resume, RETRY_MS));
  isTelling = false;
  refresh();
  tell();
}

/** @param {RoomNews} news */
function countJoined({ isPresenter, joined }) {
  if (!isPresenter) return;
  const people = joined === 1 ? "1 person has" : `${joined} people have`;
  write(byId("joined"), joined ? `${people} joined` : "Nobody has joined yet");
}

export function start() {
  onAccept(tell);
  onNews(tell);
  onNews(countJoined);
}
