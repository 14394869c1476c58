// One equal-aspect plot: Plotly's axes under a canvas of points.
// It is given what it draws, and reports what the user does through callbacks.

import { element, set, write } from "../core/dom.mjs";
import { repaint } from "../core/painting.mjs";
import { theme } from "../core/theme.mjs";
import { drawArrows } from "./arrows.mjs";
import { Axes } from "./axes.mjs";
import { badgeOffsets, drawCentres } from "./badges.mjs";
import { drawEllipses } from "./ellipses.mjs";
import { centreOf, extent, fittingScale, project, viewport, WHOLE, zoomTo } from "./geometry.mjs";
import { drawLabels } from "./labels.mjs";
import { drawPoints, radiusFor } from "./points.mjs";
import { fanOut, stacksOf, WIDEST_FAN } from "./stacks.mjs";
import { chooseTicks } from "./ticks.mjs";

// At rest the points take this much of the plot, which leaves room to see an axis stretch.
const HEADROOM = 0.84;
// At rest they never take less than this.
const SMALLEST = 0.4;
const GLIDE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 260;
const [WIDEST, CLOSEST] = [0.002, 2000];
const REACH = 14;
// Room for an axis, by what its ticks say.
const LEFT = { none: 26, numeric: 54, date: 86, levels: 98 };
const BELOW = { none: 24, numeric: 38, date: 38, levels: 76 };
const LEVEL_LETTER = 7.5;
const SLOW_GLIDE_MS = 2.5 * GLIDE_MS;

export class Plot {
  /** @type {Picture} */
  picture;
  /** @type {Lines} */
  lines;
  /** @type {Uint8Array} */
  segments;
  /** @type {Uint8Array} */
  before;
  /** @type {Uint8Array | null} */
  fringe = null;
  /** @type {Moment} */
  moment;
  /** @type {Zoom} */
  zoom = WHOLE;
  /** @type {Extent} */
  x;
  /** @type {Extent} */
  y;
  /**
   * Each point's position: in weighted units while it is measured, and then in pixels.
   * @type {Float64Array}
   */
  xs;
  /** @type {Float64Array} */
  ys;
  width = 0;
  height = 0;
  subject = "";
  described = "";
  outsideWords = "";
  glideMs = GLIDE_MS;
  /** The ticks last chosen, by axis. */
  ticks = {};
  /** From each centre to its badge, by segment. */
  offsets = new Map();

  /**
   * @param {HTMLElement} parent
   * @param {PlotListeners} listeners
   */
  constructor(parent, { onZoom, onHover, onPick }) {
    this.title = element("h3");
    this.share = element("span", "hint");
    this.canvas = element("canvas");
    this.markers = [element("span", "marker"), element("span", "marker")];
    this.holder = element("div", "axes");
    this.outliers = element("button", "chip outliers");
    this.area = element("div", "area", this.holder, this.canvas, ...this.markers, this.outliers);
    this.figure = element(
      "figure",
      "plot",
      element("figcaption", "", this.title, this.share),
      this.area,
    );
    parent.append(this.figure);
    this.canvas.role = "img";
    const zoomOn = (xRange, yRange, room = 1) => {
      const [width, height] = [room * this.width, room * this.height];
      onZoom(this, zoomTo(xRange, yRange, this.x, this.y, this.scale, width, height));
    };
    // A box around the edge of a fan must take in the spot that the fan belongs to.
    /**
     * @param {readonly number[]} box
     * @param {readonly number[]} shown
     */
    const withFans = ([from, to], [left, right]) => {
      const reach =
        this.stacks && to - from < 0.98 * (right - left) ? WIDEST_FAN / this.view.scale : 0;
      return [from - reach, to + reach];
    };
    this.axes = new Axes(this.holder, (x, y) =>
      zoomOn(withFans(x, this.view.xRange), withFans(y, this.view.yRange)),
    );
    this.resizes = new ResizeObserver(([{ contentRect }]) => {
      this.size = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      repaint();
    });
    this.resizes.observe(this.area);
    this.size = [this.area.clientWidth, this.area.clientHeight];
    this.area.addEventListener("pointermove", (event) =>
      onHover(event.buttons ? null : this.pointAt(event)),
    );
    this.area.addEventListener("pointerleave", () => onHover(null));
    this.area.addEventListener("click", (event) => {
      const target = this.pointAt(event);
      if (event.target === this.outliers) zoomOn(this.x.everyone, this.y.everyone, HEADROOM);
      else if (event.detail > 1) onZoom(this, WHOLE);
      else onPick(target && { point: target.point });
    });
  }

  /** @param {Zoom} zoom */
  setZoom(zoom) {
    const factor = Math.min(CLOSEST, Math.max(WIDEST, zoom.factor));
    this.zoom = { ...zoom, factor };
    this.drawn = null;
    repaint();
  }

  /** @param {Uint8Array | null} fringe The points to draw hollow. */
  setFringe(fringe) {
    this.fringe = fringe;
    this.drawn = null;
  }

  remove() {
    this.resizes.disconnect();
    this.axes.remove();
    this.figure.remove();
  }

  /** @param {PlotContent} content */
  show({ picture, lines, segments, before = segments, glides = false, isSlow = false }) {
    const subject =
      [picture.x, picture.y].map(({ terms }) => terms.map(({ line }) => line)).join("|") +
      picture.unequal;
    const hasMoved = glides && JSON.stringify(picture) !== this.described;
    if (this.centres && (hasMoved || subject !== this.subject)) {
      this.glide = {
        xs: this.xs.slice(),
        ys: this.ys.slice(),
        centres: this.centres,
        start: performance.now(),
      };
    }
    if (subject !== this.subject)
      Object.assign(this, { subject, zoom: WHOLE, scale: null, ticks: {}, stacks: undefined });
    Object.assign(this, { picture, lines, segments, before, described: JSON.stringify(picture) });
    this.glideMs = isSlow ? SLOW_GLIDE_MS : GLIDE_MS;
    this.xs ??= new Float64Array(segments.length);
    this.ys ??= new Float64Array(segments.length);
    write(this.title, picture.title);
    write(this.share, picture.share);
    set(this.figure.dataset, "unequal", String(picture.unequal));
    const arrows = picture.arrows.map(({ label }) => label).join(", ");
    const about = `${picture.title}: customers coloured by segment`;
    set(this.canvas, "ariaLabel", arrows ? `${about}, with arrows for ${arrows}` : about);
  }

  /** @param {Term} term */
  valuesOf = (term) => this.lines.get(term.line).values;

  /**
   * How far the hand has taken a term or an arrow from the weights that it was drawn for.
   * @param {{sliders: Sliders}} part
   */
  stretchOf = ({ sliders }) => {
    if (!this.picture.live || this.picture.unequal) return 1;
    const { hand } = this.moment;
    return sliders.reduce((by, [name, weight]) => by * ((hand.get(name) ?? weight) / weight), 1);
  };

  /** @param {Term} term */
  weightOf = (term) => term.weight * this.stretchOf(term);

  // Leaves positions in xs and ys, in weighted units, and returns their extents.
  measure(weightOf) {
    const along = ({ terms }, out) =>
      extent(project(terms, weightOf, this.valuesOf, out), this.segments);
    return { x: along(this.picture.x, this.xs), y: along(this.picture.y, this.ys) };
  }

  /**
   * Returns true while it is still moving.
   * @param {Moment} moment
   * @param {Plot | null} twin A plot whose scale this one rests at.
   */
  draw(moment, twin = null) {
    this.moment = moment;
    const { picture, size } = this;
    set(this.area.dataset, "cramped", String(size[0] < 130 || size[1] < 110));
    if (this.area.dataset.cramped === "true") return false;
    const weights = [...picture.x.terms, ...picture.y.terms].map(this.weightOf);
    this.flow = picture.live ? moment.flow : null;
    const settings = [
      size,
      this.zoom,
      theme.name,
      devicePixelRatio,
      picture.live && moment.dragging,
    ];
    const wanted = [this.described, weights, JSON.stringify(settings), this.flow].join();
    const unchanged = wanted === this.drawn && this.drawnSegments === this.segments;
    if (!unchanged || this.moving) {
      this.layOut();
      this.moving = this.fitThePoints(twin);
      this.moving = this.toPixels() || this.moving;
      this.paint(this.canvas, devicePixelRatio);
      this.drawn = wanted;
      this.drawnSegments = this.segments;
    }
    for (const [at, marker] of this.markers.entries()) this.mark(moment.marked[at], marker);
    return this.moving;
  }

  // Short names of levels leave their room to the points.
  get roomOnTheLeft() {
    const { labels, terms } = this.picture.y;
    if (labels !== "levels") return LEFT[labels];
    const ticks = this.lines.get(terms[0].line).ticks.sets.flat();
    const longest = Math.max(...ticks.map(([, label]) => label.length));
    return Math.min(LEFT.levels, LEFT.none + LEVEL_LETTER * (longest + 1));
  }

  layOut() {
    const left = Math.round(theme.size * this.roomOnTheLeft);
    this.margin = { l: left, r: 4, t: 2, b: Math.round(theme.size * BELOW[this.picture.x.labels]) };
    const width = this.size[0] - left - this.margin.r;
    const height = this.size[1] - this.margin.t - this.margin.b;
    if (width !== this.width || height !== this.height) this.scale = null;
    Object.assign(this, { width, height });
    this.figure.style.setProperty("--inset", `${left}px`);
    const box = { left, top: this.margin.t, width, height };
    for (const side in box) set(this.canvas.style, side, `${box[side]}px`);
  }

  // The scale holds during a drag, giving way only to keep the points in view.
  fitThePoints(twin) {
    const fitting = ({ x, y }) => fittingScale(x, y, this.width, this.height);
    const atRest = (term) => (this.picture.unequal ? term.weight : this.moment.restingWeight(term));
    const held = this.scale !== null && this.moment.dragging;
    const home = held ? this.scale : (twin?.scale ?? HEADROOM * fitting(this.measure(atRest)));
    Object.assign(this, this.measure(this.weightOf));
    if (this.stacks === undefined)
      this.stacks = this.picture.names.length ? null : stacksOf(this.xs, this.ys);
    const fits = fitting(this);
    const target = Math.min(fits, held ? home : Math.max(home, SMALLEST * fits));
    const growth = this.scale === null ? 1 : target / this.scale;
    this.scale = growth > 1.01 && GLIDE_MS > 1 ? this.scale * growth ** 0.4 : target;
    this.view = viewport(this.x, this.y, this.scale, this.zoom, this.width, this.height);
    const [width, height] = this.size;
    this.axes.draw(
      width,
      height,
      this.margin,
      this.axis("x"),
      this.axis("y"),
      this.moment.dragging,
    );
    return this.scale !== target;
  }

  /** @param {"x" | "y"} name */
  axis(name) {
    const {
      title,
      terms: [term],
      labels,
    } = this.picture[name];
    const range = this.view[`${name}Range`];
    if (labels === "none") return { title, range, tickvals: [], ticktext: [] };
    const { ticks } = this.lines.get(term.line);
    const angle = name === "x" && labels === "levels" ? -40 : 0;
    const held = (this.moment.dragging && this.picture.live && this.ticks[name]) || [];
    const chosen = chooseTicks(
      ticks,
      held,
      term,
      this.weightOf(term),
      range,
      this.view.scale,
      name === "y" || angle !== 0,
    );
    this.ticks[name] = chosen;
    return {
      title,
      range,
      angle,
      tickvals: chosen.map(({ at }) => at),
      ticktext: chosen.map(({ label }) => label),
    };
  }

  // Turns xs and ys into pixels. Returns true while they glide to a new picture.
  toPixels() {
    const { xs, ys, view, glide } = this;
    const behind = glide
      ? Math.max(0, 1 - (performance.now() - glide.start) / this.glideMs) ** 2
      : 0;
    let outside = 0;
    for (let i = 0; i < xs.length; i++) {
      xs[i] = view.pixelX(xs[i]);
      ys[i] = view.pixelY(ys[i]);
      if (this.segments[i] && !this.contains(xs[i], ys[i])) outside++;
    }
    if (this.stacks) fanOut(xs, ys, this.stacks, this.radius);
    for (let i = 0; behind && i < xs.length; i++) {
      xs[i] += behind * (glide.xs[i] - xs[i]);
      ys[i] += behind * (glide.ys[i] - ys[i]);
    }
    this.centres = new Map(
      this.picture.numbers.map((number, group) => {
        const [x, y] = [this.picture.x, this.picture.y].map(({ terms }) =>
          centreOf(terms, this.weightOf, group),
        );
        const to = [view.pixelX(x), view.pixelY(y)];
        return [
          number,
          to.map((at, axis) => at + behind * ((glide?.centres.get(number) ?? to)[axis] - at)),
        ];
      }),
    );
    set(this.outliers, "hidden", !outside);
    this.outsideWords = outside ? `${outside.toLocaleString("en")} out of view` : "";
    write(this.outliers, `Show ${this.outsideWords}`);
    return behind > 0;
  }

  get radius() {
    const usual =
      theme.size *
      radiusFor(this.xs.length / Math.max(1, this.zoom.factor), this.width, this.height);
    return this.stacks ? Math.max(1.25, 0.75 * usual) : usual;
  }

  // The average customer's place, in pixels.
  get middle() {
    const centres = [...this.centres.values()];
    const mean = (axis) =>
      centres.reduce((sum, centre, at) => sum + centre[axis] * this.picture.sizes[at], 0);
    return [mean(0), mean(1)];
  }

  contains(x, y) {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /** @param {number} ratio The canvas's pixels to one of the page's. */
  paint(canvas, ratio) {
    const { xs, ys, segments, before, fringe, flow, picture, radius } = this;
    set(canvas, "width", Math.round(this.width * ratio));
    set(canvas, "height", Math.round(this.height * ratio));
    const context = canvas.getContext("2d");
    drawPoints(context, { xs, ys, segments, before, fringe, flow, radius, ratio });
    drawEllipses(context, picture, this.weightOf, this.view, ratio);
    // Among a few named points, a centre would be taken for one more.
    const centres = picture.names.length
      ? []
      : [...this.centres].filter(([, [x, y]]) => this.contains(x, y));
    const arrows = (badges) => {
      const origin = this.middle;
      if (picture.arrows.length && this.contains(origin[0], origin[1]))
        drawArrows(context, picture.arrows, this.stretchOf, origin, badges, ratio);
    };
    const size = Math.max(0.8, Math.min(theme.size, Math.min(this.width, this.height) / 240));
    // While the picture moves a badge keeps its side, or it would jump about.
    const isMoving = this.moving || (picture.live && this.moment.dragging);
    if (!isMoving || centres.some(([number]) => !this.offsets.has(number)))
      this.offsets = badgeOffsets(centres, this, size, this.width, this.height);
    drawCentres(context, centres, this.offsets, ratio, size, arrows);
    drawLabels(context, picture, xs, ys, radius, ratio);
    return canvas;
  }

  mark(customer, marker) {
    const valuesOf = (term) => [customer?.lines[term.line]];
    const at = (axis) => project(this.picture[axis].terms, this.weightOf, valuesOf, [0])[0];
    const [x, y] = customer ? [this.view.pixelX(at("x")), this.view.pixelY(at("y"))] : [NaN, NaN];
    set(marker, "hidden", !this.contains(x, y));
    if (!marker.hidden) marker.style.translate = `${x + this.margin.l}px ${y + this.margin.t}px`;
  }

  pointAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    let [point, nearest] = [-1, REACH ** 2];
    for (let i = 0; i < this.xs.length; i++) {
      const distance = (this.xs[i] + left - clientX) ** 2 + (this.ys[i] + top - clientY) ** 2;
      if (distance <= nearest && this.segments[i]) [point, nearest] = [i, distance];
    }
    return point < 0 ? null : { point, x: this.xs[point] + left, y: this.ys[point] + top };
  }
}
