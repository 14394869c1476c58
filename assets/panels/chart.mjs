// A Plotly chart in the theme's colours. See Chart in components/native.py.

import { edit } from "../core/live.mjs";
import { redrawn } from "../core/redrawn.mjs";
import { read, theme } from "../core/theme.mjs";
import { CONFIG } from "../plot/axes.mjs";
import { savePicture } from "./chart_picture.mjs";

const COLOUR = /"var\(--([\w-]+)\)"/g;

function paint(holder, { figure }) {
  const { data, layout } = JSON.parse(
    figure.replace(COLOUR, (_, name) => JSON.stringify(read(name))),
  );
  const title = { standoff: 6, font: { size: 12, color: theme.ink } };
  const axis = {
    gridcolor: theme.grid,
    linecolor: theme.line,
    zeroline: false,
    fixedrange: true,
    automargin: true,
    title,
  };
  const usual = {
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: theme.font, size: 11, color: theme.muted },
    hoverlabel: {
      bgcolor: theme.surface,
      bordercolor: theme.line,
      font: { family: theme.font, color: theme.ink },
    },
    margin: { l: 8, r: 8, t: 6, b: 8 },
    showlegend: false,
    xaxis: axis,
    yaxis: axis,
  };
  const isNew = !holder.data;
  window.Plotly.react(
    holder,
    data,
    { ...layout, width: holder.clientWidth, template: { layout: usual } },
    CONFIG,
  );
  if (isNew)
    holder.on("plotly_click", ({ points: [{ customdata }] }) => customdata && edit(customdata));
}

const Drawing = redrawn("div", "chart", paint, (holder) => window.Plotly.purge(holder));

window.commensuraNative.Chart = ({ attributes }) => {
  const make = window.React.createElement;
  const save = {
    type: "button",
    className: "link",
    "aria-label": `Save picture: ${attributes.label}`,
    onClick: ({ target }) => savePicture(target.previousSibling, attributes),
  };
  return make(
    "div",
    { className: "chart-frame" },
    make(Drawing, { attributes }),
    make("button", save, "Save picture"),
  );
};
