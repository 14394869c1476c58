// Everything is painted together, at most once a screen frame.
const painters = [];
let requested = false;

export const onPaint = (painter) => painters.push(painter);

export function repaint() {
  if (requested) return;
  requested = true;
  requestAnimationFrame((time) => {
    requested = false;
    for (const painter of painters) painter(time);
  });
}
