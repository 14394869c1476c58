// The lesson card, and stepping by keys or a clicker.
import { byId, element, fill, set, write } from "../core/dom.mjs";
import { edit, enterLesson, leaveLesson, live, onAnswer } from "../core/live.mjs";
import { goTo, isShowing, onTab, wantedLesson } from "../core/tabs.mjs";
import { drawThumbnail } from "../plot/thumbnail.mjs";
import { drawChoices } from "./choices.mjs";
import * as phone from "./phone.mjs";
import * as presenter from "./presenter.mjs";

const PLAY_MS = 650;
const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
const TAKES_LETTERS = "input:not([type=range], [type=checkbox]), select, textarea";

let playing = 0;
let shown; // the lesson of the last answer; undefined before the first
let following = false;
/** @type {Lesson | null} */
let seen = null;

const go = (value) => edit({ kind: "lesson", value });

function onward() {
  const { lesson, file } = live.answer.lesson.onward;
  if (lesson) goTo("learn", `?lesson=${lesson}`);
  else if (file) byId("file").click();
  else go("next");
}

function back() {
  const { isFirst, earlier } = live.answer.lesson;
  if (isFirst && earlier) enterLesson(earlier, { kind: "lesson", value: "end" });
  else go("back");
}

function play(on) {
  clearInterval(playing);
  playing = on ? setInterval(() => go("turn"), PLAY_MS) : 0;
  write(byId("lesson-play"), on ? "Pause" : "Play");
  if (on) go("turn");
}

/** @param {LessonFigure | null} figure */
function drawFigure(figure) {
  set(byId("figure"), "hidden", !figure);
  if (!figure) return;
  write(byId("figure-title"), figure.title);
  const rows = [figure.headings, ...figure.rows].map((cells, at) => ({
    cells,
    bar: figure.bars?.[at - 1],
  }));
  fill(
    byId("figure-table"),
    rows,
    () => element("tr"),
    (row, { cells, bar }) => {
      fill(row, cells, () => element(row.previousSibling ? "td" : "th"), write);
      set(row.dataset, "marked", String(cells[0] === figure.marked));
      row.style.setProperty("--length", bar ?? 0);
    },
  );
  const framed = () => element("figure", "", element("canvas"), element("figcaption", "hint"));
  fill(byId("figure-pictures"), figure.pictures, framed, ({ lastChild }, { label }) =>
    write(lastChild, label),
  );
  drawPictures();
}

function drawPictures() {
  live.answer?.lesson?.figure?.pictures.forEach((picture, at) => {
    const canvas = byId("figure-pictures").children[at]?.querySelector("canvas");
    if (canvas instanceof HTMLCanvasElement && canvas.clientWidth) drawThumbnail(canvas, picture);
  });
}

/** @param {Answer} answer */
function draw({ lesson }) {
  const flags = byId("page").dataset;
  set(flags, "lesson", String(Boolean(lesson)));
  set(flags, "asking", String(Boolean(lesson) && !lesson.revealed));
  set(flags, "strayed", String(Boolean(lesson?.strayed)));
  drawFigure(lesson?.figure);
  if (playing && (!lesson?.turns || lesson.finished)) play(false);
  if (!lesson) return;
  for (const part of ["title", "progress", "ask", "tell"])
    write(byId(`lesson-${part}`), lesson[part]);
  drawChoices(lesson);
  write(byId("lesson-next"), lesson.onward.label);
  set(byId("lesson-back"), "ariaDisabled", String(lesson.isFirst && !lesson.earlier));
  set(byId("lesson-again"), "hidden", !lesson.strayed);
  for (const id of ["lesson-play", "lesson-turn"]) set(byId(id), "hidden", !lesson.turns);
}

// Each new question or answer is put on the screen, and a new lesson takes the keyboard too.
/** @param {Answer} answer */
function bringIntoView({ lesson }) {
  const before = seen;
  seen = lesson;
  const isSame = (part) => lesson[part] === before?.[part];
  if (!lesson || ["name", "step", "revealed"].every(isSame)) return;
  // A phone's plot has its height a frame later, and until then the page may be too short.
  requestAnimationFrame(() => {
    byId("explore").scrollTop = 0;
    byId("explore").scrollIntoView();
    if (!isSame("name") && !byId("lesson").contains(document.activeElement))
      byId("lesson").focus({ preventScroll: true });
  });
}

// The address says which lesson is open, so that links and the Back button work.
async function followAddress() {
  const wanted = wantedLesson();
  if (shown === undefined || wanted === shown) return;
  following = true;
  await (wanted ? enterLesson(wanted) : leaveLesson());
  following = false;
}

/** @param {Answer} answer */
function keepAddress({ lesson, isLinked }) {
  const [before, name] = [shown, lesson?.name ?? null];
  shown = name;
  // A link's picture outranks the address that it was put after.
  if (before === undefined && !isLinked) followAddress();
  else if (name !== before && !following && name !== wantedLesson()) {
    name ? goTo("learn", `?lesson=${name}`) : goTo("explore");
  }
  if (before && !name) presenter.present(false);
}

function pressKey(event) {
  if (!live.answer?.lesson || !isShowing("explore") || event.altKey) return;
  if (byId("page").dataset.following === "true" || event.target.closest("dialog")) return;
  if (event.key === "Escape") presenter.present(false);
  const isPlain = !event.ctrlKey && !event.metaKey && !event.target.matches(TAKES_LETTERS);
  if (["p", "P"].includes(event.key) && isPlain) presenter.togglePresenting();
  const way = KEYS[event.key];
  if (!way) return;
  // In a control the arrows are its own. A clicker's page keys always step.
  if (event.key.startsWith("Arrow") && event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  play(false);
  if (way === "back") back();
  else if (!live.answer.lesson.onward.file) onward();
}

export function start() {
  onAnswer(draw);
  onAnswer(keepAddress);
  onAnswer(bringIntoView);
  onTab(followAddress);
  presenter.start();
  phone.start();
  new ResizeObserver(drawPictures).observe(byId("figure-pictures"));
  document.addEventListener("theme", drawPictures);
  addEventListener("keydown", pressKey);
  byId("lesson-next").addEventListener("click", () => {
    play(false);
    onward();
  });
  byId("lesson-play").addEventListener("click", () => play(!playing));
  byId("lesson-back").addEventListener("click", () => {
    play(false);
    back();
  });
}
