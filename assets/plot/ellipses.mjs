// A mixture's outlines. Python sends their points after the centres, so they stretch alike.

import { colourOf } from "../core/theme.mjs";
import { centreOf } from "./geometry.mjs";

/**
 * @param {Context} context
 * @param {Picture} picture
 * @param {(term: Term) => number} weightOf
 * @param {ReturnType<typeof import("./geometry.mjs").viewport>} view
 */
export function drawEllipses(context, { x, y, numbers, ellipses }, weightOf, view, ratio) {
  if (!ellipses.length) return;
  const points = (x.terms[0].centres.length - numbers.length) / ellipses.length;
  ellipses.forEach((number, at) => {
    context.beginPath();
    for (let i = 0; i < points; i++) {
      const [across, up] = [x, y].map(({ terms }) =>
        centreOf(terms, weightOf, numbers.length + at * points + i),
      );
      context.lineTo(ratio * view.pixelX(across), ratio * view.pixelY(up));
    }
    context.closePath();
    Object.assign(context, { strokeStyle: colourOf(number), lineWidth: 1.75 * ratio }).stroke();
  });
}
