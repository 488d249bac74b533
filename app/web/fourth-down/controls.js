// The scoreboard's dials and switches, and the matchup's fields.

import { html, replace } from "../dom.js";
import { requestJson } from "../service.js";
import * as words from "../words.js";

const HOLD_MS = 400;
const REPEAT_MS = 70;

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
    if (event.button === 0) timer = setTimeout(repeat, HOLD_MS);
  };
  button.onpointerup = button.onpointerleave = button.onpointercancel = () => clearTimeout(timer);
  button.onclick = (event) => (repeated && event.detail ? null : step());
  button.oncontextmenu = (event) => event.preventDefault();
  return button;
}

async function listSpecialists(view) {
  const { specialists } = await requestJson("specialists");
  for (const role of ["kicker", "punter"]) {
    const options = specialists.filter((player) => player.role === role).map(({ name, team }) => html("option", { value: name }, team));
    replace(view.querySelector(`#${role}s`), options);
  }
}

/** Wires the controls to `situation`, and returns the function that shows it on them. */
export function controls(view, situation) {
  const dial = (name) => view.querySelector(`[data-dial="${name}"] :is(output, input)`);
  const clock = dial("quarter_seconds_remaining");
  const switches = view.querySelectorAll("[data-switch]");
  const fields = view.querySelectorAll(".fields [name]");

  for (const node of view.querySelectorAll("[data-dial]")) {
    const { dial: name, step = 1 } = node.dataset;
    const label = node.querySelector("h2").textContent;
    const turn = (by) => () => situation.set({ [name]: situation.number(name) + by });
    node.append(stepper("−", `${label} minus`, turn(-step)), stepper("+", `${label} plus`, turn(+step)));
  }
  clock.onfocus = () => clock.select();
  clock.onchange = () => {
    const seconds = words.readClock(clock.value);
    situation.set(seconds === null ? {} : { quarter_seconds_remaining: seconds });
  };
  for (const group of switches) {
    group.onclick = ({ target }) => target.value && situation.set({ [group.dataset.switch]: target.value });
  }
  for (const field of fields) field.onchange = () => situation.set({ [field.name]: field.value.trim() });
  // The lists only offer names. A service that cannot give them says why beside the call.
  view.querySelector("details").addEventListener("toggle", () => listSpecialists(view).catch(() => {}), { once: true });

  return () => {
    const number = (name) => situation.number(name);
    const show = (name, text) => (dial(name).value = Number.isFinite(number(name)) ? text : "?");
    show("score_differential", words.score(number("score_differential")));
    show("quarter_seconds_remaining", words.clock(number("quarter_seconds_remaining")));
    show("ydstogo", words.distance(number("ydstogo"), number("yardline_100")));
    show("yardline_100", words.spot(number("yardline_100")));
    for (const group of switches) {
      const name = group.dataset.switch;
      const value = name === "qtr" ? Math.min(number(name), 5) : situation.values[name];
      const flag = name === "receive_2h_ko" && /^(true|t|yes|y|on|1)$/i.test(value);
      group.hidden = !situation.applies(name);
      for (const button of group.elements) button.ariaPressed = button.value === String(name === "receive_2h_ko" ? flag : value);
    }
    for (const field of fields) {
      const value = situation.values[field.name] ?? "";
      const option = [...(field.options ?? [])].find((one) => one.value.toLowerCase() === value.toLowerCase());
      field.value = field.options ? (option?.value ?? "") : value;
    }
  };
}
