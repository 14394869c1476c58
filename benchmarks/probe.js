// Timestamps, in either app, of key presses, painted answers and frames whose geometry changed.
const probe = (window.probe = { keys: [], answers: [], frames: [], behind: [] });

// A task queued during a frame runs once that frame has been painted.
const afterPaint = () => setTimeout(() => probe.answers.push(performance.now()));
const stage = document.querySelector("[data-testid=stage]");
const plot = [...document.querySelectorAll(".js-plotly-plot")].at(-1);
const slider = document.querySelector("[role=slider]");

// The slider's value is the hand's position, and its spoken value is the answer's.
function onAnswer() {
  probe.behind.push(Math.abs(slider.value - slider.ariaValueNow));
  afterPaint();
}

addEventListener("keydown", (event) => probe.keys.push(event.timeStamp), true);
addEventListener("pointerdown", (event) => (probe.pressed = event.timeStamp), true);
addEventListener("pointerup", (event) => (probe.released = event.timeStamp), true);
if (stage) new MutationObserver(onAnswer).observe(stage, { attributeFilter: ["data-answers"] });
else plot.on("plotly_afterplot", afterPaint);

// A frame counts only if points were drawn for a slider position that had not been drawn yet.
const { putImageData } = CanvasRenderingContext2D.prototype;
let drawnAt = null;
CanvasRenderingContext2D.prototype.putImageData = function (...image) {
  if (slider.value !== drawnAt) probe.frames.push(performance.now());
  drawnAt = slider.value;
  putImageData.apply(this, image);
};

// For the step with no answer waiting.
const { fetch } = window;
window.fetch = (address, options) =>
  probe.blocksAhead && address === "api/ahead" ? Promise.reject(Error()) : fetch(address, options);
