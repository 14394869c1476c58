// Remembers which steps this tab has revealed, and saves them as a handout.
import { byId, set } from "../core/dom.mjs";
import { onAccept } from "../core/live.mjs";
import { onNews, room } from "../core/room.mjs";
import { fetchFile } from "../core/server.mjs";
import { download } from "./downloads.mjs";

const STEPS = "commensura-steps";
const MOST_STEPS = 300;

/** @type {[string, number][]} */
let steps = JSON.parse(sessionStorage.getItem(STEPS)) ?? [];

export const saveHandout = () => download("handout.html", fetchFile("handout", { steps }));

const offer = () => set(byId("save-handout"), "hidden", !(steps.length || room.news?.isPresenter));

/** @param {Answer} answer */
function remember({ lesson }) {
  if (!lesson?.revealed) return;
  if (steps.some(([name, step]) => name === lesson.name && step === lesson.step)) return;
  steps = steps.slice(1 - MOST_STEPS);
  steps.push([lesson.name, lesson.step]);
  sessionStorage.setItem(STEPS, JSON.stringify(steps));
  offer();
}

export function start() {
  onAccept(remember);
  onNews(offer);
  offer();
  byId("save-handout").addEventListener("click", saveHandout);
}
