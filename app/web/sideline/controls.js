// The scoreboard's dials and switches, and every input. Each is the element with a field's `data-field`.

import { blurOnEnter, html } from "../dom.js";
import * as words from "../words.js";
import { FIELDS } from "./fields.js";
import { applies, possible, questionOf, toGoal, turned } from "./rules.js";

const HOLD_MS = 400;
const REPEAT_MS = 70;
const READINGS = {
  score_differential: (values) => words.score(values.score_differential),
  ydstogo: (values) => words.distance(values.down, values.ydstogo, toGoal(values), values.inches),
  yardline_100: (values) => words.spot(values.yardline_100),
  try_yardline_100: (values) => words.spot(values.try_yardline_100),
};

/** A button that repeats while it is held. */
function stepper(sign, label, step) {
  const button = html("button", { "aria-label": label }, sign);
  let timer;
  let repeated = false;
  const repeat = () => {
    repeated = true;
    step();
    timer = setTimeout(repeat, REPEAT_MS);
  };
  button.onpointerdown = (event) => {
    repeated = false;
    clearTimeout(timer);
    if (event.button === 0) timer = setTimeout(repeat, HOLD_MS);
  };
  button.onpointerup = button.onpointerleave = button.onpointercancel = () => clearTimeout(timer);
  button.onclick = (event) => (repeated && event.detail ? null : step());
  button.oncontextmenu = (event) => event.preventDefault();
  return button;
}

/** So that typing replaces the value. WebKit undoes a selection made on focus as the tap ends. */
function selectOnFocus(input) {
  let entering = false;
  input.onpointerdown = () => {
    entering = document.activeElement !== input;
  };
  input.onfocus = () => input.select();
  input.onmouseup = (event) => {
    if (!entering) return;
    event.preventDefault();
    input.select();
  };
}

// Each kind of control wires its element to `situation`, and returns the function that shows it there.

function dial(node, name, situation) {
  const { label } = FIELDS[name];
  const step = Number(node.dataset.step ?? 1);
  const turn = (by) => () => situation.set(turned(situation.values, name, by));
  node.append(stepper("−", `${label} minus`, turn(-step)), stepper("+", `${label} plus`, turn(step)));
  const reading = node.querySelector("output");
  return reading ? () => (reading.value = READINGS[name](situation.values)) : entry(node, name, situation);
}

function entry(node, name, situation) {
  const input = node.querySelector("input, select");
  if (input.select) selectOnFocus(input);
  input.oninput = input.onchange = () => input.value !== situation.text(name) && situation.type(name, input.value);
  input.onblur = () => situation.settle();
  blurOnEnter(input);
  return () => {
    if (input.value !== situation.text(name)) input.value = situation.text(name);
    if (input.selectedIndex < 0) input.selectedIndex = 0;
  };
}

function switches(node, name, situation) {
  const valueOf = (button) => FIELDS[name].read(button.value);
  for (const button of node.elements) button.onclick = () => situation.set({ [name]: valueOf(button) });
  return () => {
    const { values } = situation;
    const shown = name === "qtr" ? Math.min(values.qtr, 5) : values[name];
    for (const button of node.elements) {
      button.setAttribute("aria-pressed", valueOf(button) === shown);
      button.disabled = possible({ ...values, [name]: valueOf(button) })[name] !== valueOf(button);
    }
    if (name === "qtr") node.querySelector('[value="5"]').textContent = words.period(Math.max(values.qtr, 5));
  };
}

function toggle(node, name, situation) {
  node.onclick = () => situation.set({ [name]: !situation.values[name] });
  return () => node.setAttribute("aria-pressed", situation.values[name]);
}

/** One tap from any distance to inches, and another to a full yard. */
function inches(node, name, situation) {
  node.onclick = () => situation.set(situation.values[name] ? { [name]: undefined } : { ydstogo: 1, [name]: true });
  return () => node.setAttribute("aria-pressed", Boolean(situation.values[name]));
}

const KINDS = [[".dial", dial], ["fieldset", switches], ['[data-field="inches"]', inches], ["button", toggle], ["*", entry]];

/** Wires the controls to `situation`, and returns the function that shows it on them. Only those that apply are in sight. */
export function controls(view, situation) {
  const shows = [...view.querySelectorAll("[data-field]")].map((node) => {
    const [, kind] = KINDS.find(([selector]) => node.matches(selector));
    const show = kind(node, node.dataset.field, situation);
    return () => {
      node.hidden = !applies(node.dataset.field, situation.values);
      show();
    };
  });
  const parts = [...view.querySelectorAll("[data-for]")];
  return () => {
    for (const part of parts) part.hidden = !part.dataset.for.split(" ").includes(questionOf(situation.values));
    for (const show of shows) show();
  };
}

/** Marks each control that is at fault, with what to do about it, and unfolds it. */
export function showFaults(view, faults) {
  for (const old of view.querySelectorAll(".fault")) old.remove();
  for (const node of view.querySelectorAll("[data-field]")) {
    const fault = faults.find(({ name }) => name === node.dataset.field);
    node.classList.toggle("faulty", Boolean(fault));
    node.querySelector("input, select")?.setAttribute("aria-invalid", Boolean(fault));
    if (!fault) continue;
    (node.closest(".dials, .switches, #asks") ?? node).append(html("p", { class: "fault" }, fault.message));
    node.closest("details")?.setAttribute("open", "");
  }
}
