// What happened on a play, the receivers in order at one moment, and the play's best throws.

import { gauge, html, replace } from "../dom.js";
import { percent, signed } from "../words.js";
import { briefName } from "./names.js";
import { reading } from "./play.js";
import { RANKINGS } from "./rankings.js";

const BESTS = { best_value: "Most valuable", best: "Most catchable", best_first_down: "Likeliest 1st down" };
const LIKELY_TOUCHDOWN = 0.05; // A play with no throw as likely to score leaves the figure out.

/** The result leads, since a description tells of a catch first and of its reversal last. */
export function showAccount(holder, entry) {
  holder.hidden = !entry;
  replace(holder, entry && [html("strong", { id: "result" }, entry.result ?? "Result not recorded"), " ", html("span", {}, entry.label)]);
}

/** The receivers who are on the field at `time`, each with his frame `now`: the best first, and the unsupported last. */
function ranked(receivers, ranking, time) {
  const seen = receivers.map((receiver) => ({ ...receiver, now: reading(receiver, time) })).filter(({ now }) => now);
  const latest = Math.max(...seen.map(({ now }) => now.time));
  const present = seen.filter(({ now }) => now.time === latest);
  const estimate = ({ now }) => ranking.figure(now).estimate;
  return [...present.filter(({ now }) => now.in_support).sort((a, b) => estimate(b) - estimate(a)), ...present.filter(({ now }) => !now.in_support)];
}

/** The figures beside the one that is ranked by, as far as the models give them. */
function facts(frame, ranking, mayScore) {
  const other = ranking === RANKINGS.value ? RANKINGS.catch : RANKINGS.value;
  return [
    [other.title, other.figure(frame).estimate, other.text],
    ["Int", frame.interception_probability, percent],
    ["If caught", frame.expected_yards_if_caught, (yards) => `${Math.round(yards)} yd`],
    ["1st down", frame.first_down_probability, percent],
    ["TD", mayScore ? frame.touchdown_probability : null, percent],
  ].map(([label, value, text]) => value !== null && html("span", {}, `${label} `, html("data", { value }, text(value))));
}

function figures(now, then, { ranking, scale, mayScore }) {
  const { estimate, lower, upper } = ranking.figure(now);
  const earlier = then?.in_support && ranking.text(ranking.figure(then).estimate);
  return [
    html("em", {}, earlier && earlier !== ranking.text(estimate) && `was ${earlier}`),
    html("small", { class: "interval" }, [...new Set([lower, upper].map(ranking.text))].join(" to ")),
    html("b", {}, ranking.text(estimate)),
    gauge(...[estimate, lower, upper].map(scale.share)),
    html("small", { class: "facts" }, facts(now, ranking, mayScore)),
  ];
}

/** The first of `order`, unless he is out of support or every throw's value reads as nothing. */
function leaderOf(order, ranking) {
  const rated = order.filter(({ now }) => now.in_support);
  return rated.some(({ now }) => ranking.text(ranking.figure(now).estimate) !== signed(0)) ? rated[0] : null;
}

/** What the figures are counted from, and how sure the first place is. */
function standing(order, leader, ranking, snap) {
  if (!order[0]?.now.in_support) return "No throw at this moment is like those that the model has seen, so none is ranked.";
  const basis = ranking === RANKINGS.value ? `Points added to ${percent(snap.estimate)} at the snap, with 95% intervals.` : "With 95% intervals.";
  if (!leader) return `${basis} No throw changes it, so none is the best.`;
  if (order.some(({ now }) => !now.in_support)) return basis; // The service's share counts unranked rivals too.
  return `${basis} ${briefName(leader.name)} is the ${ranking.superlative} in ${percent(leader.now[ranking.share])} of the model's versions.`;
}

/** `scene` is what `drawCurves` takes, with the `answer` and the `target`. */
export function showReceivers(card, scene) {
  const { answer, receivers, before, ranking, scale, time, target } = scene;
  const order = ranked(receivers, ranking, time);
  const leader = leaderOf(order, ranking);
  const mayScore = receivers.some(({ frames }) => frames.some((frame) => frame.in_support && frame.touchdown_probability >= LIKELY_TOUCHDOWN));
  const row = (receiver) => html("li", { style: `--option: ${receiver.color}`, class: receiver.now.in_support ? null : "unsupported", "data-id": receiver.id },
    html("span", { class: "who" },
      html("strong", {}, receiver.name),
      receiver === leader && html("mark", {}, "Best"),
      receiver.id === String(target) && html("small", {}, "Target")),
    receiver.now.in_support
      ? figures(receiver.now, reading(before.find(({ id }) => id === receiver.id), time), { ranking, scale, mayScore })
      : html("small", { class: "facts" }, "Unlike any throw that the model has seen"));
  replace(card.querySelector("ol"), order.map(row)).style.setProperty("--zero", `${100 * scale.share(0)}%`);
  replace(card.querySelector("#standing"), answer && standing(order, leader, ranking, answer.snap_win_probability));
}

/** A tap on any of them calls `seek(time)`. */
export function showBests(holder, { answer, receivers, ranking }, seek) {
  const offered = answer ? Object.entries(BESTS).filter(([key]) => key !== RANKINGS.value.best || answer.snap_win_probability) : [];
  replace(holder, offered.map(([key, label]) => {
    const receiver = receivers.find(({ id }) => id === answer[key]?.id);
    const button = html("button", { style: receiver && `--option: ${receiver.color}`, "data-best": key, "aria-current": key === ranking.best },
      html("small", {}, label),
      html("strong", {}, receiver ? briefName(receiver.name) : "None"),
      receiver && html("b", {}, `${answer[key].time.toFixed(1)} s`));
    button.onclick = () => receiver && seek(answer[key].time);
    return button;
  }));
}
