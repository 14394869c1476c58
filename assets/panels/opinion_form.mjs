// A participant's form: a rate, a few sliders, or which customer is more alike.
import { byId, element, set, write } from "../core/dom.mjs";
import { refresh } from "../core/room.mjs";
import { askBriefly, Refusal } from "../core/server.mjs";
import { steerSliders } from "./slider.mjs";

// Positions either side of ×1, which span a factor of ten.
const STEPS = 10;
const NOT_SENT = "That did not reach the room. Send it again.";

/** @type {RoomQuestion | undefined} */
let shown;
let isChanged = false;
let refusal = "";
let lessonShown = "";

const factorAt = (position) => Number((10 ** (position / STEPS)).toPrecision(3));
const factorText = (position) =>
  `${position < 0 ? "÷" : "×"}${Number(factorAt(Math.abs(position)).toPrecision(2))}`;

function sliderRow(label, factor = 1) {
  const [slider, figure] = [element("input", "opinion-slider"), element("strong")];
  Object.assign(slider, { type: "range", min: -STEPS, max: STEPS, ariaLabel: label });
  slider.value = String(Math.round(STEPS * Math.log10(factor)));
  const show = () => {
    slider.ariaValueText = factorText(Number(slider.value));
    write(figure, slider.ariaValueText);
  };
  slider.addEventListener("input", show);
  show();
  return element("div", "opinion-weight", element("span", "", label), figure, slider);
}

// `lines` have a label, and the values of the customer and of the two to choose between.
function comparison(lines, at, choice) {
  const head = ["X", "Y"].map((name, side) => {
    const radio = element("input");
    Object.assign(radio, { type: "radio", name: `alike-${at}`, checked: choice === side });
    return element("th", "", element("label", "button", radio, name));
  });
  const rows = lines.map(([label, ...values]) =>
    element("tr", "", element("th", "", label), ...values.map((text) => element("td", "", text))),
  );
  const top = element("tr", "", element("td"), element("th", "", "This one"), ...head);
  return element("table", "opinion-comparison", top, ...rows);
}

/** @param {RoomQuestion} question */
function build({ public: form, own }) {
  write(byId("opinion-question"), form.question);
  set(byId("opinion-rate"), "hidden", form.way !== "rate");
  set(byId("opinion-ends"), "hidden", form.way !== "sliders");
  byId("opinion-parts").replaceChildren(
    ...(form.labels ?? []).map((label, at) => sliderRow(label, own?.[at])),
    ...(form.comparisons ?? []).map((lines, at) => comparison(lines, at, own?.[at])),
  );
  if (form.way !== "rate") return;
  write(byId("opinion-before"), form.before);
  write(byId("opinion-after"), form.after);
  // The thumb starts at one end, since the middle would suggest an answer.
  const half = (form.stops.length - 1) / 2;
  Object.assign(byId("opinion-stop"), { min: -half, max: half, value: -half });
  byId("opinion-typed").value = own ? inFull(own) : "";
  followTyping();
}

const inFull = (rate) => rate.toLocaleString("en", { maximumSignificantDigits: 12 });
const plainly = (text) => Number(text.replaceAll(",", ""));

// Only the thumb goes by this reading. Python reads the answer itself.
function followTyping() {
  const [slider, rate] = [byId("opinion-stop"), plainly(byId("opinion-typed").value)];
  const at = shown.public.stops.findLastIndex((stop) => plainly(stop) <= rate);
  if (rate > 0) slider.value = String(Math.max(at, 0) + Number(slider.min));
}

function followSlider() {
  const slider = byId("opinion-stop");
  slider.ariaValueText = shown.public.stops[Number(slider.value) - Number(slider.min)];
  byId("opinion-typed").value = slider.ariaValueText;
}

function answer() {
  const [parts, { way, stops }] = [byId("opinion-parts"), shown.public];
  const typed = byId("opinion-typed").value;
  if (way === "rate") return stops.includes(typed) ? plainly(typed) : typed;
  if (way === "sliders")
    return [...parts.querySelectorAll("input")].map(({ value }) => factorAt(Number(value)));
  return [...parts.children].map((table) =>
    [...table.querySelectorAll("input")].findIndex(({ checked }) => checked),
  );
}

async function send() {
  const [key, value] = [shown.key, answer()];
  const reply = await askBriefly("channel/answer", { key, value }).catch((error) => error);
  if (shown?.key !== key) return;
  refusal = "";
  if (reply instanceof Error) refusal = reply instanceof Refusal ? reply.message : NOT_SENT;
  else if (reply.questions.rates?.key === key) {
    shown = reply.questions.rates;
    isChanged = JSON.stringify(value) !== JSON.stringify(answer());
  }
  drawStatus();
  refresh();
}

function statusText() {
  const { isOpen, own, result, public: form } = shown;
  if (!isOpen) return result?.words ?? "The answers are on the presenter’s screen.";
  if (!own) return "Nobody will see whose answer is whose.";
  if (isChanged) return "Send again to change your answer.";
  const rate = form.way === "rate" ? `: ${form.before}${inFull(own)}` : "";
  return `Sent${rate}. You can change it until the reveal.`;
}

function drawStatus() {
  const isRefused = shown.isOpen && Boolean(refusal);
  write(byId("opinion-status"), isRefused ? refusal : statusText());
  set(byId("opinion-status").dataset, "stressed", String(isRefused || !shown.isOpen));
  set(
    byId("opinion-fields"),
    "hidden",
    !shown.isOpen && !(shown.own && shown.public.way === "rate"),
  );
  set(byId("opinion-fields"), "disabled", !shown.isOpen);
  set(byId("opinion-send"), "hidden", !shown.isOpen);
  write(byId("opinion-send"), shown.own ? "Send again" : "Send");
}

export function open() {
  if (!byId("opinion").open) byId("opinion").showModal();
  // In the box, the focus would bring up a keyboard over the slider.
  byId("opinion-question").focus();
}

/** @param {RoomNews} news */
export function draw({ questions: { rates: question }, shown: step }) {
  const isNew = question?.key !== shown?.key;
  const hasMovedOn = lessonShown !== JSON.stringify(step);
  [shown, lessonShown] = [question, JSON.stringify(step)];
  if (!question) return byId("opinion").close();
  if (isNew) {
    [isChanged, refusal] = [false, ""];
    build(question);
  }
  // An edit that was never sent must not stand beside the result as if it had counted.
  if (isChanged && !question.isOpen) {
    isChanged = false;
    build(question);
  }
  if (isNew && question.isOpen) open();
  if (hasMovedOn && !question.isOpen) byId("opinion").close();
  drawStatus();
}

export function start() {
  const dialog = byId("opinion");
  const ignore = () => {};
  steerSliders(dialog, ignore, ignore);
  byId("opinion-stop").addEventListener("input", followSlider);
  byId("opinion-typed").addEventListener("input", followTyping);
  dialog.addEventListener("input", () => {
    [isChanged, refusal] = [true, ""];
    drawStatus();
  });
  dialog.addEventListener("keydown", (event) => {
    // The arrows would step the lesson behind.
    event.stopPropagation();
    if (event.key === "Enter" && event.target.matches("input")) send();
  });
  byId("opinion-send").addEventListener("click", send);
  byId("opinion-close").addEventListener("click", () => dialog.close());
}
