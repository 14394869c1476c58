// The lesson card, stepping by keys or a clicker, and presenter mode.
import { byId, element, fill, set, write } from "../core/dom.mjs";
import { edit, enterLesson, leaveLesson, live, onAnswer } from "../core/live.mjs";
import { goTo, isShowing, onTab, wantedLesson } from "../core/tabs.mjs";
import { applyTheme } from "../core/theme.mjs";
import { drawThumbnail } from "../plot/thumbnail.mjs";
import { drawChoices } from "./choices.mjs";

const PLAY_MS = 650;
const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };

let playing = 0;
let shown; // the lesson of the last answer; undefined before the first
let following = false;

const go = (value) => edit({ kind: "lesson", value });

function onward() {
  const { lesson, file } = live.answer.lesson.onward;
  if (lesson) goTo("learn", `?lesson=${lesson}`);
  else if (file) byId("file").click();
  else go("next");
}

function play(on) {
  clearInterval(playing);
  playing = on ? setInterval(() => go("turn"), PLAY_MS) : 0;
  write(byId("lesson-play"), on ? "Pause" : "Play");
  if (on) go("turn");
}

function present(on) {
  set(document.documentElement.dataset, "presenting", String(on));
  write(byId("present"), on ? "Leave presenter" : "Present");
  applyTheme();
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
  set(byId("page").dataset, "lesson", String(Boolean(lesson)));
  drawFigure(lesson?.figure);
  if (playing && (!lesson?.turns || lesson.finished)) play(false);
  if (!lesson) return;
  for (const part of ["title", "progress", "ask", "tell"])
    write(byId(`lesson-${part}`), lesson[part]);
  drawChoices(lesson);
  write(byId("lesson-next"), lesson.onward.label);
  set(byId("lesson-back"), "ariaDisabled", String(lesson.isFirst));
  set(byId("lesson-again"), "hidden", !lesson.strayed);
  for (const id of ["lesson-play", "lesson-turn"]) set(byId(id), "hidden", !lesson.turns);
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
  if (before && !name) present(false);
}

function pressKey(event) {
  if (event.key === "Escape" && live.answer?.lesson) present(false);
  const way = KEYS[event.key];
  if (!way || !live.answer?.lesson || !isShowing("explore") || event.altKey) return;
  // In a control the arrows are its own. A clicker's page keys always step.
  if (event.key.startsWith("Arrow") && event.target.matches("input, select")) return;
  event.preventDefault();
  play(false);
  if (way === "back") go(way);
  else if (!live.answer.lesson.onward.file) onward();
}

export function start() {
  onAnswer(draw);
  onAnswer(keepAddress);
  onTab(followAddress);
  new ResizeObserver(drawPictures).observe(byId("figure-pictures"));
  document.addEventListener("theme", drawPictures);
  addEventListener("keydown", pressKey);
  byId("lesson-next").addEventListener("click", () => {
    play(false);
    onward();
  });
  byId("lesson-play").addEventListener("click", () => play(!playing));
  byId("present").addEventListener("click", () =>
    present(document.documentElement.dataset.presenting !== "true"),
  );
}
