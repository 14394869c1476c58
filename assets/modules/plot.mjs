// One equal-aspect plot: a Plotly frame under a canvas of points.
import { arrays } from "./arrays.mjs";
import { drawCentres } from "./badges.mjs";
import { hover, pick } from "./customer.mjs";
import { element, set, write } from "./dom.mjs";
import { drawEllipses } from "./ellipses.mjs";
import { focus } from "./focus.mjs";
import { Frame } from "./frame.mjs";
import { repaint } from "./frames.mjs";
import { centreOf, extent, fittingScale, place, viewport, WHOLE, zoomTo } from "./geometry.mjs";
import { drawLabels } from "./labels.mjs";
import { live } from "./live.mjs";
import { drawPoints, radiusFor } from "./points.mjs";
import { fanOut, stacksOf, WIDEST_FAN } from "./stacks.mjs";
import { theme } from "./theme.mjs";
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
const lineOf = (term) => arrays.get(term.line).values;

export class Plot {
  constructor(parent, onZoom) {
    [this.title, this.share] = [element("h3"), element("span", "hint")];
    this.canvas = element("canvas");
    this.markers = [element("span", "marker"), element("span", "marker")];
    this.holder = element("div", "frame");
    this.outliers = element("button", "chip outliers");
    this.area = element("div", "area", this.holder, this.canvas, ...this.markers, this.outliers);
    this.figure = element("figure", "plot", element("figcaption", "", this.title, this.share), this.area);
    parent.append(this.figure);
    this.canvas.role = "img";
    this.zoom = WHOLE;
    const zoomOn = (xRange, yRange, room = 1) => {
      const [width, height] = [room * this.width, room * this.height];
      onZoom(this, zoomTo(xRange, yRange, this.x, this.y, this.scale, width, height));
    };
    // A box around the edge of a fan must take in the spot that the fan belongs to.
    const withFans = ([from, to], [left, right]) => {
      const reach = this.stacks && to - from < 0.98 * (right - left) ? WIDEST_FAN / this.view.scale : 0;
      return [from - reach, to + reach];
    };
    this.frame = new Frame(this.holder, (x, y) => zoomOn(withFans(x, this.view.xRange), withFans(y, this.view.yRange)));
    this.resizes = new ResizeObserver(([{ contentRect }]) => {
      this.size = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      repaint();
    });
    this.resizes.observe(this.area);
    this.size = [this.area.clientWidth, this.area.clientHeight];
    this.area.addEventListener("pointermove", (event) => hover(event.buttons ? null : this.pointAt(event)));
    this.area.addEventListener("pointerleave", () => hover(null));
    this.area.addEventListener("click", (event) => {
      const target = this.pointAt(event);
      if (event.target === this.outliers) zoomOn(this.x.everyone, this.y.everyone, HEADROOM);
      else if (event.detail > 1) onZoom(this, WHOLE);
      else pick(target && { point: target.point });
    });
  }

  setZoom(zoom) {
    const factor = Math.min(CLOSEST, Math.max(WIDEST, zoom.factor));
    Object.assign(this, { zoom: { ...zoom, factor }, drawn: null });
    repaint();
  }

  remove() {
    this.resizes.disconnect();
    this.frame.remove();
    this.figure.remove();
  }

  // `before` equals `segments` on the baseline, where nobody has moved.
  show(picture, segments, before, glides) {
    const subject = [picture.x, picture.y].map(({ terms }) => terms.map(({ line }) => line)).join("|") + picture.unequal;
    const hasMoved = glides && JSON.stringify(picture) !== this.described;
    if (this.centres && (hasMoved || subject !== this.subject)) {
      this.glide = { xs: this.xs.slice(), ys: this.ys.slice(), centres: this.centres, start: performance.now() };
    }
    if (subject !== this.subject) Object.assign(this, { subject, zoom: WHOLE, scale: null, ticks: {}, stacks: undefined });
    Object.assign(this, { picture, segments, before, described: JSON.stringify(picture) });
    this.xs ??= new Float64Array(segments.length);
    this.ys ??= new Float64Array(segments.length);
    write(this.title, picture.title);
    write(this.share, picture.share);
    set(this.canvas, "ariaLabel", `${picture.title}: customers coloured by segment`);
  }

  weightOf = (term) => (this.picture.live && !this.picture.unequal && live.hand.get(term.column)) || term.weight;

  // Leaves positions in xs and ys, in weighted units, and returns their extents.
  measure(weightOf) {
    return [["x", this.xs], ["y", this.ys]].map(([axis, out]) =>
      extent(place(this.picture[axis].terms, weightOf, lineOf, out), this.segments),
    );
  }

  // Returns true while it is still moving. `twin` is a plot whose scale this one rests at.
  draw(restingWeights, twin) {
    const { picture, size } = this;
    set(this.area.dataset, "cramped", String(size[0] < 130 || size[1] < 110));
    if (this.area.dataset.cramped === "true") return false;
    const weights = [...picture.x.terms, ...picture.y.terms].map(this.weightOf);
    this.flow = picture.live ? focus.flow : null;
    const settings = [size, this.zoom, theme.name, devicePixelRatio, picture.live && live.dragging];
    const wanted = [this.described, weights, JSON.stringify(settings), this.flow].join();
    const unchanged = wanted === this.drawn && this.drawnSegments === this.segments;
    if (!unchanged || this.moving) {
      this.layOut();
      this.moving = this.frameThePoints(restingWeights, twin);
      this.moving = this.toPixels() || this.moving;
      this.paint(this.canvas, devicePixelRatio);
      [this.drawn, this.drawnSegments] = [wanted, this.segments];
    }
    [focus.picked, focus.hovered].forEach((customer, at) => this.mark(customer, this.markers[at]));
    return this.moving;
  }

  layOut() {
    const left = Math.round(theme.size * LEFT[this.picture.y.labels]);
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
  frameThePoints(restingWeights, twin) {
    const fitting = (extents) => fittingScale(...extents, this.width, this.height);
    const atRest = (term) => (this.picture.unequal ? term.weight : (restingWeights.get(term.column) ?? 1));
    const held = this.scale !== null && live.dragging;
    const home = held ? this.scale : (twin?.scale ?? HEADROOM * fitting(this.measure(atRest)));
    [this.x, this.y] = this.measure(this.weightOf);
    if (this.stacks === undefined) this.stacks = this.picture.names.length ? null : stacksOf(this.xs, this.ys);
    const fits = fitting([this.x, this.y]);
    const target = Math.min(fits, held ? home : Math.max(home, SMALLEST * fits));
    const growth = this.scale === null ? 1 : target / this.scale;
    this.scale = growth > 1.01 && GLIDE_MS > 1 ? this.scale * growth ** 0.4 : target;
    this.view = viewport(this.x, this.y, this.scale, this.zoom, this.width, this.height);
    this.frame.draw(...this.size, this.margin, this.axis("x"), this.axis("y"));
    return this.scale !== target;
  }

  axis(name) {
    const { title, terms: [term], labels } = this.picture[name];
    const range = this.view[`${name}Range`];
    if (labels === "none") return { title, range, tickvals: [], ticktext: [] };
    const { ticks } = arrays.get(term.line);
    const angle = name === "x" && labels === "levels" ? -40 : 0;
    const held = (live.dragging && this.picture.live && this.ticks[name]) || [];
    const chosen = chooseTicks(ticks, held, term, this.weightOf(term), range, this.view.scale, name === "y" || angle !== 0);
    this.ticks[name] = chosen;
    return { title, range, angle, tickvals: chosen.map(({ at }) => at), ticktext: chosen.map(({ label }) => label) };
  }

  // Turns xs and ys into pixels. Returns true while they glide to a new picture.
  toPixels() {
    const { xs, ys, view, glide } = this;
    const behind = glide ? Math.max(0, 1 - (performance.now() - glide.start) / (live.answer.lesson ? 2.5 * GLIDE_MS : GLIDE_MS)) ** 2 : 0;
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
        const [x, y] = [this.picture.x, this.picture.y].map(({ terms }) => centreOf(terms, this.weightOf, group));
        const to = [view.pixelX(x), view.pixelY(y)];
        return [number, to.map((at, axis) => at + behind * ((glide?.centres.get(number) ?? to)[axis] - at))];
      }),
    );
    set(this.outliers, "hidden", !outside);
    write(this.outliers, `Show ${outside.toLocaleString("en")} out of view`);
    return behind > 0;
  }

  get radius() {
    const usual = theme.size * radiusFor(this.xs.length / Math.max(1, this.zoom.factor), this.width, this.height);
    return this.stacks ? Math.max(1.25, 0.75 * usual) : usual;
  }

  contains(x, y) {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  // `ratio` is the canvas's pixels to one of the page's.
  paint(canvas, ratio) {
    const { xs, ys, segments, before, fringe, flow, picture, radius } = this;
    set(canvas, "width", Math.round(this.width * ratio));
    set(canvas, "height", Math.round(this.height * ratio));
    const context = canvas.getContext("2d");
    drawPoints(context, { xs, ys, segments, before, fringe, flow, radius, ratio });
    drawEllipses(context, picture, this.weightOf, this.view, ratio);
    // Among a few named points, a centre would be taken for one more.
    const centres = picture.names.length ? [] : [...this.centres].filter(([, at]) => this.contains(...at));
    drawCentres(context, centres, this, ratio, this.height < 220 ? 0.8 : theme.size);
    drawLabels(context, picture, xs, ys, ratio);
    return canvas;
  }

  mark(customer, marker) {
    const valuesOf = (term) => [customer?.lines[term.line]];
    const at = (axis) => place(this.picture[axis].terms, this.weightOf, valuesOf, [0])[0];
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
