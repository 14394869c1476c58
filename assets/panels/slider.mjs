// Moves range inputs by pointer. The browser's own dragging varies: some jump when the thumb is
// grabbed off centre, and some phones ignore a press on the track.
import { set } from "../core/dom.mjs";
import { repaint } from "../core/painting.mjs";

const THUMB = 16;
const GLIDE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 320;

// The next frame of each thumb that is on its way.
const gliding = new Map();
export const thumbsAreStill = () => !gliding.size;

function halt(slider) {
  cancelAnimationFrame(gliding.get(slider));
  gliding.delete(slider);
}

// Fires no input event.
export function placeThumb(slider, position, glides) {
  halt(slider);
  const [from, start] = [Number(slider.value), performance.now()];
  if (!glides || !GLIDE_MS || from === position) return set(slider, "value", String(position));
  (function step() {
    const behind = Math.max(0, 1 - (performance.now() - start) / GLIDE_MS) ** 2;
    slider.value = Math.round(position + behind * (from - position));
    if (behind) return void gliding.set(slider, requestAnimationFrame(step));
    halt(slider);
    repaint();
  })();
}

// Sliders run from −n to n. Each new position fires an input event, as usual.
export function steerSliders(parent, onGrab, onRelease) {
  let grip = null;

  function move({ clientX, pointerId }) {
    if (grip?.pointerId !== pointerId) return;
    const { slider, origin, pixelsAStep } = grip;
    const before = slider.value;
    slider.value = Math.round((clientX - origin) / pixelsAStep);
    if (slider.value !== before) slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function release({ pointerId }) {
    if (grip?.pointerId !== pointerId) return;
    grip = null;
    onRelease();
  }

  parent.addEventListener("pointerdown", (event) => {
    const { target: slider, clientX, pointerId } = event;
    if (slider.type !== "range" || event.button !== 0) return;
    const { left, width } = slider.getBoundingClientRect();
    const pixelsAStep = (width - THUMB) / (slider.max - slider.min);
    const middle = left + width / 2;
    const offThumb = clientX - (middle + slider.value * pixelsAStep);
    const origin = middle + (Math.abs(offThumb) <= THUMB / 2 ? offThumb : 0);
    halt(slider);
    grip = { slider, pointerId, origin, pixelsAStep };
    slider.setPointerCapture(pointerId);
    slider.focus({ preventScroll: true, focusVisible: false });
    onGrab(slider);
    move(event);
  });
  for (const native of ["mousedown", "touchstart"]) {
    parent.addEventListener(
      native,
      (event) => event.target.type === "range" && event.preventDefault(),
    );
  }
  parent.addEventListener("input", ({ target }) => halt(target));
  addEventListener("pointermove", move);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}
