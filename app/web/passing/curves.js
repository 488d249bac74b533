// Each receiver's figure over time, inside its interval. The curves from before a drag stay as dashes.

import { replace, svg } from "../dom.js";
import { plot } from "../plot.js";
import { briefName } from "./names.js";
import { reading } from "./play.js";

const NAME_PIXELS = 72;
const NAME_HEIGHT = 13;

/** Each unbroken stretch of a receiver's frames that training supports. */
function supported({ frames }) {
  const runs = [[]];
  for (const frame of frames) {
    if (frame.in_support) runs.at(-1).push(frame);
    else if (runs.at(-1).length) runs.push([]);
  }
  return runs.filter((run) => run.length);
}

/** Names at the `height` where each curve ends, moved apart where they would overlap, and kept above `floor`. */
function names(receivers, x, height, floor) {
  const ends = receivers.flatMap((receiver) => supported(receiver).slice(-1).map((run) => ({ ...receiver, y: height(run.at(-1)) })));
  let above = -Infinity;
  return ends.sort((a, b) => a.y - b.y).map(({ name, color, y }, place) => {
    above = Math.min(Math.max(y, above + NAME_HEIGHT), floor - NAME_HEIGHT * (ends.length - 1 - place));
    return svg("text", { class: "name", x: x + 9, y: above, fill: color }, briefName(name));
  });
}

/** Draws only what training supports. `before` are the receivers as they were before any drag. */
export function drawCurves(picture, { receivers, before, ranking, scale, time }) {
  const times = [...receivers, ...before].flatMap(supported).flat().map((frame) => frame.time);
  if (!times.length) return replace(picture);
  const [start, end] = [Math.min(...times), Math.max(...times)];
  const step = end - start > 8 ? 5 : end - start > 4 ? 1 : 0.5;
  const ticks = Array.from({ length: end / step + 1 }, (_, i) => [i * step, String(i * step)]).filter(([tick]) => tick >= start);
  const levels = scale.levels.map(([level, label]) => [scale.share(level), label]);
  const { x, y, axes, upright, points } = plot(picture, start, end, ticks, levels, NAME_PIXELS);
  const level = (frame, key = "estimate") => scale.share(ranking.figure(frame)[key]);
  const trace = (frames, key) => frames.map((frame) => [frame.time, level(frame, key)]);
  const line = (name, { color }, frames) => svg("polyline", { class: name, stroke: color, points: points(trace(frames)) });
  const band = ({ color }, frames) => svg("polygon", { fill: color, points: points([...trace(frames, "upper"), ...trace(frames, "lower").reverse()]) });
  const stretches = (these, draw) => these.map((receiver) => supported(receiver).map((run) => draw(receiver, run)));
  const dot = (receiver, now) => now?.in_support && svg("circle", { cx: x(now.time), cy: y(level(now)), r: 5, fill: receiver.color });
  return replace(picture,
    axes,
    svg("line", { class: "zero", x1: x(start), x2: x(end), y1: y(scale.share(0)), y2: y(scale.share(0)) }),
    stretches(receivers, band),
    stretches(before, (receiver, run) => line("before", receiver, run)),
    stretches(receivers, (receiver, run) => line("curve", receiver, run)),
    names(receivers, x(end), (frame) => y(level(frame)), y(0)),
    time >= start && upright(Math.min(time, end), { class: "cursor" }),
    receivers.map((receiver) => dot(receiver, reading(receiver, time))));
}
