// One row of the sidebar: a variable or a group.
import { element, set, write } from "../core/dom.mjs";
import { show } from "../core/edits.mjs";
import { live } from "../core/live.mjs";
import { placeThumb } from "./slider.mjs";

function control(tag, className, properties, edit = "") {
  const made = Object.assign(element(tag, className), properties);
  if (edit) made.dataset.edit = edit;
  return made;
}

const box = (ariaLabel, edit) =>
  control("input", "", { ariaLabel, inputMode: "decimal", autocomplete: "off" }, edit);

const chip = (textContent, ariaLabel, edit, className = "") =>
  control("button", `chip ${className}`, { textContent, ariaLabel, title: ariaLabel }, edit);

export class Row {
  /** @param {WeightRow} about */
  constructor(about, steps) {
    const { name, label, members } = about;
    const called = label === name ? name : `${label} (${name})`;
    const range = { type: "range", role: "slider", min: -steps, max: steps, value: 0 };
    this.about = about;
    this.on = control("input", "", { type: "checkbox", ariaLabel: `Use ${called}` }, "on");
    this.slider = control("input", "", { ...range, ariaLabel: `Weight of ${called}` });
    this.weight = box(`Type the weight of ${called}`, "weight");
    this.amount = box(`Exchange rate of ${called}`, "rate");
    this.log = chip("Log", `Take the log of ${called}, which tames a long tail`, "log");
    this.log.hidden = !about.takesLog;
    const centring = `Centre ${called}: take each person’s own average off their answers`;
    this.centre = chip("Centre", centring, "centre");
    this.centre.hidden = !about.takesCentring;
    this.mark = element("span", "mark");
    this.share = element("span", "share");
    this.step = element("span", "step");
    this.before = element("span", "before");
    this.after = element("span", "after");
    this.share.title = "Share of the distance between customers";
    const more = members ? `Variables in ${called}` : `More for ${called}`;
    this.unfold = control("button", "unfold", { ariaLabel: more, title: more });
    const regroup = members
      ? chip("Edit group", `Edit group ${called}`, "", "regroup")
      : chip(about.group ? "Edit group" : "Group with…", "", "", "regroup");
    const ungroup = members ? [chip("Ungroup", `Ungroup ${called}`, "ungroup")] : [];
    const only = chip("Only this", `Only this: ${called}`, "only");
    const words = element("span", "", label, this.mark);
    const title = control("label", "name", { title: members?.join(", ") ?? name });
    title.append(this.on, words);
    this.rate = element("div", "rate", this.step, " ", this.before, this.amount, " ", this.after);
    this.box = element(
      "div",
      "variable",
      title,
      element("span", "reason hint", about.remark),
      element("label", "typed", "×", this.weight),
      this.share,
      this.unfold,
      this.slider,
      control("div", "strip", { ariaHidden: "true" }),
      this.rate,
      element("div", "tools", this.log, this.centre, only, regroup, ...ungroup),
    );
    const kind = members ? "group" : about.group ? "member" : "variable";
    Object.assign(this.box.dataset, { column: name, kind });
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    set(this.unfold, "ariaExpanded", String(isOpen));
    set(this.box.dataset, "open", String(isOpen));
  }

  /**
   * @param {RowFigures | undefined} figures None for a row that is off.
   * @param {number} membersOn
   */
  draw(figures, membersOn, glides) {
    const { name, members } = this.about;
    const isPartlyOn = Boolean(figures && members) && membersOn < members.length;
    set(this.box.dataset, "on", String(Boolean(figures)));
    set(this.on, "checked", Boolean(figures));
    set(this.on, "indeterminate", isPartlyOn);
    if (!figures) return write(this.mark, "");
    const count = `${isPartlyOn ? `${membersOn} of ` : ""}${members?.length}`;
    if (members) write(this.mark, ` (${count}${figures.centred ? ", centred" : ""})`);
    else write(this.mark, figures.log ? " log" : "");
    set(this.log, "ariaPressed", String(figures.log));
    set(this.centre, "ariaPressed", String(figures.centred));
    const position = Math.round(this.slider.max * Math.log10(figures.weight));
    if (!live.hand.has(name)) placeThumb(this.slider, position, glides);
    set(this.slider, "ariaValueNow", String(position));
    set(this.slider, "ariaValueText", `times ${figures.typed}`);
    show(this.weight, figures.typed);
    write(this.share, figures.share);
    set(this.rate, "hidden", !figures.rate);
    if (!figures.rate) return;
    write(this.step, `${figures.rate.step} =`);
    write(this.before, figures.rate.before);
    show(this.amount, figures.rate.amount);
    write(this.after, figures.rate.after);
  }
}
