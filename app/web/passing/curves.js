// Each receiver's EHCP over time, inside its interval. The curves from before a drag stay as dashes.

import { replace, svg } from "../dom.js";
import { plot } from "../plot.js";
import { reading } from "./play.js";

const LEVELS = [0, 25, 50, 75, 100].map((level) => [level / 100, `${level}%`]);

export function drawCurves(picture, receivers, before, time) {
  const times = receivers.flatMap((receiver) => receiver.frames.map((frame) => frame.time));
  const [start, end] = times.length ? [Math.min(...times), Math.max(...times)] : [0, 1];
  const step = end - start > 8 ? 5 : end - start > 4 ? 1 : 0.5;
  const ticks = Array.from({ length: end / step + 1 }, (_, i) => [i * step, String(i * step)]).filter(([tick]) => tick >= start);
  const { x, y, axes, upright, points } = plot(picture, start, end, ticks, LEVELS);
  const trace = (frames, key) => frames.map((frame) => [frame.time, frame.ehcp[key]]);
  const line = (name, { colour }, frames) => svg("polyline", { class: name, stroke: colour, points: points(trace(frames, "estimate")) });
  const supported = (receiver) => receiver.frames.filter((frame) => frame.in_support);
  const band = (receiver) => [...trace(supported(receiver), "upper"), ...trace(supported(receiver), "lower").reverse()];
  const dot = (receiver, now) => now && svg("circle", { cx: x(now.time), cy: y(now.ehcp.estimate), r: 5, fill: receiver.colour });
  replace(picture,
    axes,
    receivers.map((receiver) => svg("polygon", { fill: receiver.colour, points: points(band(receiver)) })),
    before.map((receiver) => line("before", receiver, supported(receiver))),
    receivers.map((receiver) => [line("unsupported", receiver, receiver.frames), line("curve", receiver, supported(receiver))]),
    time >= start && upright(Math.min(time, end), { class: "cursor" }),
    receivers.map((receiver) => dot(receiver, reading(receiver, time))));
}
