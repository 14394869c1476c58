// On a phone, the Now plot takes the height that the words above it and the sliders below leave.
import { byId } from "../core/dom.mjs";

const topOf = (part) => part.getBoundingClientRect().top;

function measure() {
  const page = byId("page");
  if (byId("explore").hidden) return;
  // A lesson is scrolled to the top of the screen, past the header.
  const first = page.dataset.lesson === "true" ? byId("explore") : page;
  const above = `${Math.round(topOf(byId("stage")) - topOf(first))}px`;
  byId("stage").style.setProperty("--above", above);
}

export function start() {
  const resizes = new ResizeObserver(() => requestAnimationFrame(measure));
  for (const id of ["explore", "lesson"]) resizes.observe(byId(id));
}
