// A plot's axes, which Plotly draws: ticks, titles, and the gestures that zoom and pan.
// A Plotly redraw takes a whole screen frame. So while the picture moves, ticks and titles are
// moved and rewritten here, and Plotly catches up once it rests.
import { write } from "../core/dom.mjs";
import { repaint } from "../core/painting.mjs";
import { theme } from "../core/theme.mjs";

export const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};
const [REST_MS, REST_IN_A_DRAG_MS] = [90, 400];

// Text comes escaped for Plotly, which reads markup.
const asTyped = (text) =>
  text.includes("&") ? new DOMParser().parseFromString(text, "text/html").body.textContent : text;

function translate(mark, moved) {
  const before = mark.getAttribute("transform");
  const after = before.replace(/translate\([^)]*\)/, moved);
  if (after !== before) mark.setAttribute("transform", after);
}

// Copies that take the place of Plotly's ticks or grid lines, which it expects back unchanged.
class StandIns {
  /** @param {Element[]} originals */
  constructor(originals) {
    this.originals = originals;
    this.parent = originals[0]?.parentNode;
    this.copies = [];
    for (const each of originals) each.remove();
  }

  show(count) {
    while (this.copies.length > count) this.copies.pop().remove();
    while (this.parent && this.copies.length < count)
      this.copies.push(this.parent.appendChild(this.originals[0].cloneNode(true)));
    return this.copies;
  }

  withdraw() {
    this.show(0);
    this.parent?.append(...this.originals.splice(0));
  }
}

export class Axes {
  constructor(holder, onRanges) {
    this.holder = holder;
    this.onRanges = onRanges;
    this.isBehind = false;
    // A finger scrolls the page. Plotly would take it for a box to zoom to.
    const keepFromPlotly = (event) => event.stopPropagation();
    holder.addEventListener("touchstart", keepFromPlotly, { capture: true, passive: true });
  }

  // `x` and `y` each hold a title, a range, tickvals and ticktext.
  draw(width, height, margin, x, y, dragging) {
    if (this.isPanning) return;
    const parts = [x, y].map(({ title, ticktext, angle }) => [!title, !ticktext.length, angle]);
    const content = JSON.stringify([width, height, margin, parts, theme.name]);
    const positions = JSON.stringify([x, y]);
    if (content === this.content && positions === this.positions) return;
    const redraw = () => {
      this.redraw(width, height, margin, x, y);
      this.isBehind = false;
    };
    clearTimeout(this.timer);
    if (content === this.content) {
      this.slide("x", x, margin.l, width - margin.r);
      this.slide("y", y, height - margin.b, margin.t);
      this.isBehind = true;
      this.timer = setTimeout(
        () => {
          redraw();
          repaint();
        },
        dragging ? REST_IN_A_DRAG_MS : REST_MS,
      );
    } else {
      redraw();
    }
    this.content = content;
    this.positions = positions;
  }

  slide(name, { title, range: [low, high], tickvals, ticktext }, from, to) {
    const drawn = this.drawn[name];
    const moves = tickvals.map((at) => {
      const shift = (from + ((at - low) / (high - low)) * (to - from)).toFixed(2);
      return name === "x" ? `translate(${shift},0)` : `translate(0,${shift})`;
    });
    const marksOf = (selector) => [...this.holder.querySelectorAll(selector)];
    // Stand-ins cost a new layout, so Plotly's own marks serve while they say the same.
    if (!drawn.standIns && String(ticktext) === String(drawn.ticktext)) {
      for (const mark of marksOf(`.${name}tick > text, .${name}grid`))
        translate(mark, moves[drawn.tickvals.indexOf(mark.__data__.x)]);
    } else {
      drawn.standIns ??= ["tick", "grid"].map((kind) => new StandIns(marksOf(`.${name}${kind}`)));
      const [ticks, lines] = drawn.standIns.map((each) => each.show(moves.length));
      for (const [at, line] of lines.entries()) translate(line, moves[at]);
      for (const [at, { firstChild: label }] of ticks.entries()) {
        write(label, asTyped(ticktext[at]));
        translate(label, moves[at]);
      }
    }
    drawn.title ??= this.holder.querySelector(`.${name}title`);
    if (title) write(drawn.title, asTyped(title));
  }

  redraw(width, height, margin, x, y) {
    const layout = {
      width,
      height,
      margin: { ...margin, autoexpand: false },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      font: { family: theme.font, size: 11 * theme.size, color: theme.muted },
      hovermode: false,
      xaxis: axis(x),
      yaxis: { ...axis(y), scaleanchor: "x", scaleratio: 1 },
    };
    for (const each of Object.values(this.drawn ?? {}))
      for (const standIns of each.standIns ?? []) standIns.withdraw();
    window.Plotly.react(this.holder, [], layout, CONFIG);
    if (!this.drawn) this.listen();
    const ticksOf = ({ tickvals, ticktext }) => ({ tickvals, ticktext });
    this.drawn = { x: ticksOf(x), y: ticksOf(y) };
  }

  listen() {
    this.holder.addEventListener("pointerdown", (event) => (this.isShifted = event.shiftKey), true);
    this.holder.on("plotly_relayouting", (moved) => {
      if (!this.isShifted) return;
      // Plotly is moving its own ticks, and the points must keep up.
      this.isPanning = true;
      const rangeOf = (name) =>
        this.holder.layout[name].range.map((now, end) => moved[`${name}.range[${end}]`] ?? now);
      this.onRanges(rangeOf("xaxis"), rangeOf("yaxis"));
    });
    this.holder.on("plotly_relayout", () => {
      this.content = null;
      this.isPanning = false;
      this.onRanges(this.holder.layout.xaxis.range, this.holder.layout.yaxis.range);
    });
  }

  remove() {
    clearTimeout(this.timer);
    window.Plotly.purge(this.holder);
  }
}

function axis({ title, range, tickvals, ticktext, angle = 0 }) {
  return {
    type: "linear",
    title: { text: title, standoff: 6, font: { size: 12 * theme.size, color: theme.ink } },
    range: [...range],
    tickmode: "array",
    tickvals,
    ticktext,
    tickangle: angle,
    ticklabeloverflow: "allow",
    gridcolor: theme.grid,
    zeroline: false,
    showline: true,
    linecolor: theme.line,
    mirror: true,
  };
}
