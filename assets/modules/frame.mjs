// A plot's Plotly frame: axes, ticks, titles, and the gestures that zoom and pan.
import { theme } from "./theme.mjs";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };

export class Frame {
  constructor(holder, onRanges) {
    this.holder = holder;
    this.onRanges = onRanges;
  }

  // `x` and `y` each hold a title, a range, tickvals and ticktext.
  draw(width, height, margin, x, y) {
    const wanted = JSON.stringify([width, height, margin, x, y, theme.name]);
    if (wanted === this.drawn) return;
    const isFirst = !this.drawn;
    this.drawn = wanted;
    const layout = {
      width,
      height,
      margin: { ...margin, autoexpand: false },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      font: { family: theme.font, size: 11, color: theme.muted },
      hovermode: false,
      xaxis: axis(x),
      yaxis: { ...axis(y), scaleanchor: "x", scaleratio: 1 },
    };
    window.Plotly.react(this.holder, [], layout, CONFIG);
    if (isFirst) this.listen();
  }

  listen() {
    const report = (changes) => {
      const rangeOf = (name) => {
        const now = this.holder.layout[name].range;
        return [0, 1].map((end) => changes[`${name}.range[${end}]`] ?? now[end]);
      };
      this.onRanges(rangeOf("xaxis"), rangeOf("yaxis"), changes);
    };
    this.holder.on("plotly_relayout", (changes) => {
      this.drawn = "by the user";
      report(changes);
    });
  }

  remove() {
    window.Plotly.purge(this.holder);
  }
}

function axis({ title, range, tickvals, ticktext }) {
  return {
    type: "linear",
    title: { text: title, font: { size: 12, color: theme.ink } },
    range: [...range],
    tickmode: "array",
    tickvals,
    ticktext,
    tickangle: 0,
    gridcolor: theme.grid,
    zeroline: false,
    showline: true,
    linecolor: theme.line,
    mirror: true,
  };
}
