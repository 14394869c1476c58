// The room sets the weights. This is the presenter's screen: choose, wait, reveal, take.
import { byId, element, fill, set, write } from "../core/dom.mjs";
import { live, onAnswer, place, resume, whenIdle } from "../core/live.mjs";
import { showMessage } from "../core/messages.mjs";
import { onNews, refresh, room } from "../core/room.mjs";
import { ask, Refusal } from "../core/server.mjs";
import { goTo } from "../core/tabs.mjs";
import * as findings from "./opinion_findings.mjs";
import * as form from "./opinion_form.mjs";

const MOST_SEATS = 200;
const LOST = "Commensura’s server is not answering. Try again in a moment.";
const PRIVATE =
  "This is your own file. Participants get the question with its labels and units, and never a " +
  "row or a figure. The results appear only on this screen.";

let way = "rate";
// The keys of the questions whose findings are drawn, and on their way.
let [drawnKey, awaitedKey] = ["", ""];

const question = () => room.news?.questions.rates;
const ways = () => byId("opinions").querySelectorAll("[data-way]");

function enter(phase) {
  const screen = byId("opinions");
  for (const part of screen.querySelectorAll("[data-phases]"))
    set(part, "hidden", !part.dataset.phases.split(" ").includes(phase));
  set(screen.dataset, "phase", phase);
}

// Gives the reply, or else shows why there is none.
async function request(route, asked = {}) {
  write(byId("opinions-refusal"), "");
  try {
    return await ask(`opinions/${route}`, asked);
  } catch (error) {
    const words = error instanceof Refusal ? error.message : LOST;
    if (byId("opinions").open) write(byId("opinions-refusal"), words);
    else showMessage(words);
  }
}

function chooseWay(chosen) {
  way = chosen;
  for (const each of ways()) each.ariaPressed = String(each.dataset.way === way);
  byId("opinions-rate").hidden = way !== "rate";
  byId("opinions-sliders").hidden = way !== "sliders";
}

async function offer() {
  await whenIdle();
  const offered = await request("offer", place());
  if (!offered) return;
  const list = (id, choices, chosen) =>
    byId(id).replaceChildren(
      ...choices.map(([name, label]) => new Option(label, name, false, name === chosen)),
    );
  list("opinions-priced", offered.sliders, offered.priced);
  list("opinions-reference", offered.references, offered.reference);
  byId("opinions-sliders").replaceChildren(
    ...offered.sliders.map(([value, label]) => {
      const box = element("input");
      Object.assign(box, { type: "checkbox", value, checked: offered.ticked.includes(value) });
      return element("label", "", box, label);
    }),
  );
  write(byId("opinions-privacy"), offered.isPrivate ? PRIVATE : "");
  byId("opinions").querySelector("[data-way=likeness]").hidden = offered.isPrivate;
  chooseWay(offered.isPrivate && way === "likeness" ? "rate" : way);
  enter("choosing");
  byId("opinions").showModal();
}

function chosen() {
  if (way === "rate") {
    const [priced, reference] = [byId("opinions-priced"), byId("opinions-reference")];
    return { way, sliders: [priced.value], reference: reference.value };
  }
  const ticked = [...byId("opinions-sliders").querySelectorAll(":checked")];
  return { way, sliders: ticked.map(({ value }) => value) };
}

async function put(asked) {
  await whenIdle();
  const reply = await request("ask", { ...place(), ...asked });
  if (!reply) return;
  refresh();
  drawWaiting(reply.form, 0);
  showScreen();
}

function showScreen() {
  const screen = byId("opinions");
  if (!screen.open) screen.showModal();
  screen.querySelector(".primary:not([hidden])")?.focus();
}

function drawWaiting({ question, before, after }, answered) {
  const seats = Math.max(room.news.joined, answered);
  write(byId("opinions-question"), question);
  write(byId("opinions-unit"), after ? `${before} ______ ${after}` : "Answer on your phone");
  write(byId("opinions-count"), `${answered} of ${seats} answered`);
  const taken = Array.from({ length: Math.min(seats, MOST_SEATS) }, (_, at) => at < answered);
  const seat = () => element("i");
  fill(byId("opinions-seats"), taken, seat, (each, is) => set(each.dataset, "taken", String(is)));
  enter("waiting");
}

async function reveal() {
  const { key } = question() ?? {};
  if (!key || key === awaitedKey || key === drawnKey) return;
  awaitedKey = key;
  for (;;) {
    const reply = await request("reveal");
    if (!reply || question()?.key !== key) break;
    if (reply.found) {
      drawnKey = key;
      enter("found");
      findings.drawFindings(reply.found);
      break;
    }
    const { doing, done, of } = reply.progress;
    enter("working");
    write(byId("opinions-count"), `${doing}… ${Math.round((100 * done) / (of || 1))}%`);
  }
  awaitedKey = "";
  refresh();
}

async function take(what) {
  const taken = await request("take", { ...place(), what });
  if (!taken) return;
  byId("opinions").close();
  resume(taken.place);
  await whenIdle();
  if (taken.place.state.lesson) return;
  // Out of a lesson the page goes to Explore by itself, so the tab is chosen after that.
  await new Promise((done) => document.addEventListener("settled", done, { once: true }));
  goTo(what === "ranges" ? "robustness" : "explore");
  showMessage(taken.words);
}

async function end() {
  if (!(await request("end"))) return;
  byId("opinions").close();
  refresh();
}

function reopen() {
  const asked = question();
  if (!room.news.isPresenter) return form.open();
  if (asked.key === drawnKey) enter("found");
  else drawWaiting(asked.public, asked.answered);
  showScreen();
  if (!asked.isOpen) reveal();
}

function drawOpeners() {
  const [asked, isPresenter] = [question(), Boolean(room.news?.isPresenter)];
  const again = asked?.isOpen && !isPresenter ? "Give your weights" : "The room’s answers";
  write(byId("ask-room"), asked ? again : "Ask the room for its weights");
  set(byId("ask-room"), "hidden", !(isPresenter || asked));
  set(byId("ask-room").dataset, "open", String(Boolean(asked?.isOpen)));
  write(byId("lesson-rates"), asked ? "Answers" : "Ask the room");
  set(byId("lesson-rates"), "hidden", !(isPresenter && live.answer?.lesson?.priced));
}

/** @param {RoomNews} news */
function draw(news) {
  drawOpeners();
  if (!news.isPresenter) return form.draw(news);
  const asked = news.questions.rates;
  if (asked?.isOpen && byId("opinions").dataset.phase === "waiting")
    drawWaiting(asked.public, asked.answered);
}

function pressKey(event) {
  // A clicker reveals, and must not step the lesson behind.
  event.stopPropagation();
  const isOnward = ["ArrowRight", "PageDown"].includes(event.key);
  if (isOnward && byId("opinions").dataset.phase === "waiting") reveal();
}

export function start() {
  if (!byId("opinions")) return;
  form.start();
  findings.start();
  onNews(draw);
  onAnswer(drawOpeners);
  const clicks = {
    "ask-room": () => (question() ? reopen() : offer()),
    "lesson-rates": () =>
      question() ? reopen() : put({ way: "rate", sliders: [live.answer.lesson.priced] }),
    "opinions-ask": () => put(chosen()),
    "opinions-reveal": reveal,
    "opinions-median": () => take("median"),
    "opinions-ranges": () => take("ranges"),
    "opinions-end": end,
    "opinions-close": () => byId("opinions").close(),
  };
  // The second click of a double one would land on the next phase's button.
  for (const [id, act] of Object.entries(clicks))
    byId(id).addEventListener("click", ({ detail }) => detail < 2 && act());
  for (const each of ways()) each.addEventListener("click", () => chooseWay(each.dataset.way));
  byId("opinions-camps").addEventListener("click", ({ target }) => {
    const card = target.closest("[data-camp]");
    if (card) take(Number(card.dataset.camp));
  });
  byId("opinions").addEventListener("keydown", pressKey);
}
