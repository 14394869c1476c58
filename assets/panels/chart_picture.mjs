// A PNG of one chart, with its title, the segments' names, and a count of any points out of view.
import { live } from "../core/live.mjs";
import { theme } from "../core/theme.mjs";
import { drawBadge } from "../plot/badges.mjs";
import { download } from "./downloads.mjs";

const SHARPNESS = 2;
const [PAD, HEAD, LINE, BADGE] = [24, 70, 24, 28];
const LONGEST_FILE_NAME = 60;

function outOfView({ data, layout }) {
  let count = 0;
  for (const trace of data.filter(({ mode }) => mode?.includes("markers"))) {
    const isOut = (axis, at) => {
      const { range, type } = layout[`${axis}axis${trace[`${axis}axis`]?.slice(1) ?? ""}`];
      const value = type === "log" ? Math.log10(trace[axis][at]) : trace[axis][at];
      return trace[axis][at] !== null && (value - range[0]) * (value - range[1]) > 0;
    };
    count += trace.x.filter((_, at) => isOut("x", at) || isOut("y", at)).length;
  }
  return count;
}

async function pictureOf(chart, title, key) {
  const [width, height] = [chart.clientWidth, chart.clientHeight];
  const image = new Image();
  image.src = await window.Plotly.toImage(chart, { format: "svg", width, height });
  await image.decode();
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext("2d");
  const [heavy, plain] = ["600 15px", "13px"].map((size) => `${size} ${theme.font}`);
  const widthOf = (words, font) => Object.assign(context, { font }).measureText(words).width;
  const hidden = outOfView(chart);
  const source = live.answer.header.name + (hidden ? ` · ${hidden} out of view` : "");
  const keyWidth = Math.max(0, ...key.map(({ name }) => PAD + BADGE + widthOf(name, plain)));
  const inner = Math.max(width + keyWidth, widthOf(title, heavy), widthOf(source, plain));
  canvas.width = SHARPNESS * (inner + 2 * PAD);
  canvas.height = SHARPNESS * (HEAD + Math.max(height, LINE * key.length) + PAD);
  Object.assign(context, { fillStyle: theme.surface }).fillRect(0, 0, canvas.width, canvas.height);
  context.scale(SHARPNESS, SHARPNESS);
  const text = (words, x, y, font, fillStyle) =>
    Object.assign(context, { font, fillStyle, textBaseline: "middle" }).fillText(words, x, y);
  text(title, PAD, PAD + 4, heavy, theme.ink);
  text(source, PAD, PAD + 26, plain, theme.muted);
  context.drawImage(image, PAD, HEAD, width, height);
  for (const [at, { number, name }] of key.entries()) {
    const [x, y] = [width + 2 * PAD, HEAD + LINE * (at + 0.5)];
    drawBadge(context, number, x + 10, y, SHARPNESS);
    text(name, x + BADGE, y, plain, theme.ink);
  }
  return canvas.convertToBlob();
}

// A chart in the segments' colours gets a key, unless it writes their names itself.
export function savePicture(chart, { label, figure }) {
  const needsKey = figure.includes("var(--segment-") && !chart.layout.meta?.hasNames;
  const key = needsKey ? live.answer.segments.sizes.filter(({ length }) => length) : [];
  const words = label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["chart"];
  download(`${words.join("-").slice(0, LONGEST_FILE_NAME)}.png`, pictureOf(chart, label, key));
}
