// The two ways to rank throws: what each reads of a frame, how it is worded, and the scale that it is drawn on.

import { percent, signed } from "../words.js";

const STEPS = [0.5, 1, 2, 5, 10, 20, 50]; // Percentage points between a scale's lines.
const MOST_STEPS = 5;

/** Round limits that hold every interval, and zero. */
function pointsScale(figures) {
  const least = Math.min(0, ...figures.map(({ lower }) => lower));
  const most = Math.max(STEPS[0], ...figures.map(({ upper }) => upper));
  const step = STEPS.find((size) => most - least <= MOST_STEPS * size) ?? STEPS.at(-1);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  const levels = Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
  return levels.map((level) => [level, `${level > 0 ? "+" : ""}${level}`]);
}

/**
 * `figure(frame)` is an estimate with its interval, and `text` words any of the three.
 * `levels(figures)` are the [value, label] lines of a scale for them, from the lowest up.
 * `best` is the answer's key for the play's best throw, and `share` a frame's for how often it is the best of its moment.
 */
export const RANKINGS = {
  value: {
    figure: (frame) => ({ estimate: frame.win_probability_added, lower: frame.win_probability_added_lower, upper: frame.win_probability_added_upper }),
    text: signed,
    levels: pointsScale,
    best: "best_value",
    share: "probability_best_value",
    title: "Value",
    measure: "Win probability added",
    superlative: "most valuable",
  },
  catch: {
    figure: (frame) => frame.ehcp,
    text: percent,
    levels: () => [0, 25, 50, 75, 100].map((level) => [level / 100, `${level}%`]),
    best: "best",
    share: "probability_best",
    title: "Catch",
    measure: "Chance of a catch",
    superlative: "most catchable",
  },
};

/** Why `answer` has no values, or null if it has. */
export function whyNoValues(answer) {
  if (answer.snap_win_probability) return null;
  const old = answer.receivers.some(({ frames }) => frames.some((frame) => frame.interception_probability === null));
  return old
    ? "Ranked by catchability: this service's passing model is an older one, with no interceptions or yards. Retrain it to value throws."
    : "Ranked by catchability: throws cannot be valued in this situation.";
}

/** One scale for all that is in support in a play, so that it holds still as the play runs. */
export function scaleOf(ranking, receivers) {
  const levels = ranking.levels(receivers.flatMap(({ frames }) => frames.filter((frame) => frame.in_support).map(ranking.figure)));
  const [[low], [high]] = [levels[0], levels.at(-1)];
  return { levels, share: (value) => (value - low) / (high - low) };
}
