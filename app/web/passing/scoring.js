// Has a play scored, and says what stands in the way when it cannot be.

import { button, showProblem } from "../notices.js";
import { Question } from "../question.js";
import { Problem, request } from "../service.js";
import { FIELDS, refusal } from "../sideline/fields.js";

const SECONDS = 30;
const OVERTAKE_MS = 2000;

/**
 * The question takes `{ play, base }`: the play on screen, and the same with no defender moved.
 * `show(answer, baseAnswer)` gets their answers, or nulls. `blame(faults)` marks the situation's controls.
 */
export function scoring({ holder, box, situation, show, blame }) {
  const answers = new WeakMap();

  async function score(play, signal) {
    if (!answers.has(play)) answers.set(play, await request("ehcp", { body: JSON.stringify({ play }), type: "application/json", signal }));
    return answers.get(play);
  }

  function withhold(problem, faults, ways) {
    show(null, null);
    blame(faults);
    showProblem(box, problem, ways);
  }

  function refuse(faults) {
    const [{ name, message }] = faults;
    const { label, opening } = FIELDS[name];
    const remedy = opening === undefined ? button("Clear it", () => situation.set({ [name]: undefined }))
      : !situation.isOwn && button("Undo my changes", () => situation.restore());
    withhold(new Problem(message.startsWith(label) ? message : `${label}: ${message}`), faults, { remedy });
  }

  return new Question({
    holder,
    seconds: SECONDS,
    overtakeMs: OVERTAKE_MS,
    async send({ play, base }, signal) {
      if (situation.faults.length && !situation.isOwn) return null;
      const baseAnswer = await score(base, signal);
      return [await score(play, signal), baseAnswer];
    },
    show(both) {
      if (!both) return refuse(situation.faults);
      blame(situation.faults);
      showProblem(box, null);
      return show(...both);
    },
    fail(problem, retry) {
      const name = /^play\.situation\.(\w+)$/.exec(problem.field)?.[1];
      if (Object.hasOwn(FIELDS, name)) refuse([{ name, message: refusal(FIELDS[name].label, problem.message) }]);
      else withhold(problem, [], { retry });
    },
  });
}
