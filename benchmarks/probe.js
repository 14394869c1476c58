// Timestamps, in either app, of key presses, painted answers and frames whose geometry changed.
const probe = (window.probe = { keys: [], answers: [], frames: [] });

// A task queued during a frame runs once that frame has been painted.
const afterPaint = () => setTimeout(() => probe.answers.push(performance.now()));
const stage = document.querySelector("[data-testid=stage]");
const plot = [...document.querySelectorAll(".js-plotly-plot")].at(-1);

addEventListener("keydown", (event) => probe.keys.push(event.timeStamp), true);
addEventListener("pointerup", (event) => (probe.released = event.timeStamp), true);
if (stage) new MutationObserver(afterPaint).observe(stage, { attributeFilter: ["data-answers"] });
else plot.on("plotly_afterplot", afterPaint);

let last = "";
(function watch() {
  const now = String([plot.layout.xaxis.range, plot.layout.yaxis.range, plot.layout.xaxis.tickvals]);
  if (now !== last) probe.frames.push(performance.now());
  last = now;
  requestAnimationFrame(watch);
})();
