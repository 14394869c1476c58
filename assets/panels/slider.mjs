// Moves range inputs by pointer. The browser's own dragging varies: some jump when the thumb is
// grabbed off centre, and some phones ignore a press on the track.
import { set } from "../core/dom.mjs";
import { repaint } from "../core/painting.mjs";

const THUMB = 16;
const FINGER = 44;
// In pixels. A finger that has moved less than this is still tapping.
const SIDEWAYS = 8;
// A tap this soon after the page last moved is meant to stop it.
const COASTING_MS = 120;
const GLIDE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 320;

// The next frame of each thumb that is on its way.
const gliding = new Map();
export const thumbsAreStill = () => !gliding.size;

let scrolledAt = -Infinity;
addEventListener("scroll", ({ timeStamp }) => (scrolledAt = timeStamp), true);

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
// A mouse takes hold at once. A finger may be scrolling, so it must first move sideways, or tap.
export function steerSliders(parent, onGrab, onRelease) {
  let grip = null;
  // The slider under a finger, and the position that this script last gave it.
  let touched = null;

  function gripOf({ target: slider, clientX, clientY, pointerId, pointerType }) {
    const { left, width } = slider.getBoundingClientRect();
    const pixelsAStep = (width - THUMB) / (slider.max - slider.min);
    const middle = left + width / 2;
    const offThumb = clientX - (middle + slider.value * pixelsAStep);
    const isOnThumb = Math.abs(offThumb) <= (pointerType === "touch" ? FINGER : THUMB) / 2;
    const origin = middle + (isOnThumb ? offThumb : 0);
    const from = { x: clientX, y: clientY, position: slider.value };
    return { slider, pointerId, origin, pixelsAStep, from, isHeld: false };
  }

  function hold() {
    grip.isHeld = true;
    halt(grip.slider);
    grip.slider.focus({ preventScroll: true, focusVisible: false });
    onGrab(grip.slider);
  }

  function slide(position) {
    const { slider } = grip;
    const before = slider.value;
    slider.value = position;
    if (touched) touched.position = slider.value;
    if (slider.value !== before) slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const slideUnder = ({ clientX }) => slide(Math.round((clientX - grip.origin) / grip.pixelsAStep));

  function move(event) {
    if (grip?.pointerId !== event.pointerId) return;
    const [across, down] = [event.clientX - grip.from.x, event.clientY - grip.from.y].map(Math.abs);
    if (!grip.isHeld && across >= SIDEWAYS && across > 1.5 * down) hold();
    if (grip.isHeld) slideUnder(event);
  }

  function release(event) {
    if (grip?.pointerId !== event.pointerId) return;
    // The browser cancels a touch when it turns out to be a scroll.
    const isScroll = event.type === "pointercancel";
    const travel = Math.hypot(event.clientX - grip.from.x, event.clientY - grip.from.y);
    if (isScroll && grip.isHeld) slide(grip.from.position);
    if (!isScroll && !grip.isHeld && travel < SIDEWAYS && !grip.stopsAScroll) {
      hold();
      slideUnder(event);
    }
    if (grip.isHeld) onRelease();
    grip = null;
  }

  parent.addEventListener("pointerdown", (event) => {
    const slider = event.target;
    if (slider.type !== "range" || event.button !== 0 || grip?.isHeld) return;
    grip = gripOf(event);
    slider.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") {
      touched = { slider, position: slider.value };
      grip.stopsAScroll = event.timeStamp - scrolledAt < COASTING_MS;
    } else {
      hold();
      slideUnder(event);
    }
  });
  parent.addEventListener(
    "mousedown",
    (event) => event.target.type === "range" && event.preventDefault(),
  );
  // Preventing a touch would prevent scrolling too, so the browser's own moves are taken back.
  parent.addEventListener(
    "input",
    (event) => {
      if (!event.isTrusted || event.target !== touched?.slider) return halt(event.target);
      event.stopPropagation();
      touched.slider.value = touched.position;
    },
    true,
  );
  for (const ending of ["touchend", "touchcancel"])
    parent.addEventListener(ending, () => (touched = null));
  addEventListener("pointermove", move);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}
