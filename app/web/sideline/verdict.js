// Asks for the call. In its place goes whatever keeps it from being the call for the situation on screen.

import { button, showProblem } from "../notices.js";
import { Question } from "../question.js";
import { Problem } from "../service.js";
import { showCall } from "./call.js";
import { faultsOfOptions } from "./compare/options.js";
import { showFaults } from "./controls.js";
import { FIELDS, refusal } from "./fields.js";
import { showPlan } from "./plan.js";
import { answerTo } from "./questions.js";
import { defending, questionOf } from "./rules.js";

const SECONDS = 8;
const OVERTAKE_MS = 700;

/** The service's refusal of a kicker or punter, whose near matches come as "J.Tucker (id, team, year)". */
function unknownName(role, name, message) {
  const near = new Set(message.split("Near matches: ")[1]?.split("; ").map((match) => match.split(" (")[0]));
  const advice = near.size ? `Choose from the list, which has ${[...near].join(", ")}.` : "Choose from the list.";
  return `No one ${role} is known as “${name}”. ${advice} Or give him a rating.`;
}

/** Returns the function that brings the call up to date with `situation`. */
export function verdict(view, situation) {
  const box = view.querySelector("#verdict .problem");
  let asked = null;
  let topic = null;

  function withhold(problem, faults, ways) {
    view.classList.toggle("no-call", Boolean(problem));
    showFaults(view, faults);
    showProblem(box, problem, ways);
  }

  function blame(faults) {
    const [{ name, message, label }] = faults;
    if (label) return withhold(new Problem(`${label}: ${message}`), faults); // One of a comparison, with no way out but to change it.
    const field = FIELDS[name];
    const way = field.role ? `Average ${field.role}` : field.opening === undefined ? "Clear it" : "Reset it";
    return withhold(new Problem(`${field.label}: ${message}`), faults, { remedy: situation.canDrop(name) && button(way, () => situation.drop(name)) });
  }

  function fail(problem, retry) {
    const name = problem.field;
    if (!Object.hasOwn(FIELDS, name)) return withhold(problem, [], { retry });
    const { label, role } = FIELDS[name];
    const value = situation.values[name];
    if (role && situation.asLinked) return situation.drop(name, `The link's ${role}, ${value}, is not rated, so an average ${role} is used.`);
    return blame([{ name, message: role ? unknownName(role, value, problem.message) : refusal(label, problem.message) }]);
  }

  const call = new Question({
    holder: view,
    seconds: SECONDS,
    overtakeMs: OVERTAKE_MS,
    async send({ fields, faults }, signal) {
      return faults.length ? null : answerTo(fields, signal);
    },
    show(answer, { fields, faults }) {
      if (!answer) return blame(faults);
      if (questionOf(fields) === "plan") showPlan(view, answer, situation);
      else showCall(view, answer, fields);
      return withhold(null, []);
    },
    fail,
  });

  /** Another question's call, or the other side's, must not stand even for a moment. */
  function changeTopic(fields) {
    const now = String([questionOf(fields), defending(fields), fields.start]);
    if (now === topic) return;
    topic = now;
    call.withdraw();
    withhold(null, []);
    view.classList.add("no-call");
  }

  return ({ typing }) => {
    const { fields } = situation;
    const input = { fields, faults: [...situation.faults, ...(fields.ask === "compare" ? faultsOfOptions(fields) : [])] };
    changeTopic(fields);
    if (JSON.stringify(input) !== asked) call.ask(input, { typing });
    asked = JSON.stringify(input);
  };
}
