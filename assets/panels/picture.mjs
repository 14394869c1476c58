// A PNG of the whole picture. Plotly's own export would leave out the points.

import { byId } from "../core/dom.mjs";
import { live } from "../core/live.mjs";
import { goTo, isShowing } from "../core/tabs.mjs";
import { theme } from "../core/theme.mjs";
import { drawBadge } from "../plot/badges.mjs";
import { download } from "./downloads.mjs";
import { plots } from "./stage.mjs";

const SHARPNESS = 2;
const [PAD, HEAD, LINE, FIGURES_WIDTH] = [24, 76, 26, 170];

function widest(texts, font) {
  const context = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font });
  return Math.ceil(Math.max(...texts.map((text) => context.measureText(text).width)));
}

async function axesImage(plot) {
  const [width, height] = plot.size;
  const image = new Image();
  image.src = await window.Plotly.toImage(plot.holder, { format: "svg", width, height });
  await image.decode();
  return image;
}

async function savePicture() {
  if (!isShowing("explore")) goTo("explore");
  do await new Promise((next) => setTimeout(next, 100));
  while (byId("stage").dataset.settled !== "true");
  const { headline, header, segments, stage } = live.answer;
  const whole = byId("plots").getBoundingClientRect();
  const names = segments.sizes.map(({ name }) => name);
  const namesWidth = widest(names, `13px ${theme.font}`);
  const width = whole.width + namesWidth + FIGURES_WIDTH + 3 * PAD;
  const height = HEAD + Math.max(whole.height, LINE * (segments.sizes.length + 1)) + 2 * PAD;
  const canvas = new OffscreenCanvas(width * SHARPNESS, height * SHARPNESS);
  const context = canvas.getContext("2d");
  context.scale(SHARPNESS, SHARPNESS);
  Object.assign(context, { fillStyle: theme.surface }).fillRect(0, 0, width, height);
  const text = (words, x, y, font, colour, textAlign = "left") => {
    const style = {
      font: `${font} ${theme.font}`,
      fillStyle: colour,
      textAlign,
      textBaseline: "middle",
    };
    Object.assign(context, style).fillText(words, x, y, width - 2 * PAD);
  };
  text(headline.count + headline.of, PAD, PAD + 4, "600 20px", theme.ink);
  text(
    header.name + (headline.changed ? ` · ${headline.detail}` : ""),
    PAD,
    PAD + 30,
    "13px",
    theme.muted,
  );
  text(stage.key, PAD, height - PAD, "12px", theme.muted);
  for (const plot of plots) {
    const box = plot.area.getBoundingClientRect();
    const [x, y] = [PAD + box.left - whole.left, HEAD + box.top - whole.top];
    text(plot.picture.title, x + plot.margin.l, y - 10, "600 13px", theme.ink);
    text(plot.picture.share, x + box.width - plot.margin.r, y - 10, "12px", theme.muted, "right");
    context.drawImage(await axesImage(plot), x, y, plot.size[0], plot.size[1]);
    const points = plot.paint(new OffscreenCanvas(1, 1), SHARPNESS);
    context.drawImage(points, x + plot.margin.l, y + plot.margin.t, plot.width, plot.height);
    if (plot.outsideWords) {
      const right = x + box.width - plot.margin.r - 6;
      text(plot.outsideWords, right, y + 14, "12px", theme.muted, "right");
    }
  }
  const left = whole.width + 2 * PAD;
  text("Segments now", left, HEAD + 12, "600 13px", theme.ink);
  segments.sizes.forEach(({ number, name, size, change }, at) => {
    const y = HEAD + 14 + LINE * (at + 1);
    drawBadge(context, number, left + 10, y, SHARPNESS);
    text(name, left + 28, y, "13px", theme.ink);
    text(size, left + namesWidth + 100, y, "13px", theme.ink, "right");
    text(change, left + namesWidth + FIGURES_WIDTH, y, "13px", theme.muted, "right");
  });
  download(live.answer.export.png, canvas.convertToBlob());
}

export function start() {
  byId("save-picture").addEventListener("click", savePicture);
}
