// A play as it is drawn from behind the offense, which attacks up the screen. The unit is a yard.
// The replay graphic uses this too, so it keeps to what the old Chromium of CasparCG has.

import { svg } from "../dom.js";
import { LENGTH, WIDTH, turf } from "../turf.js";

export const END_ZONE = 10;

/** Where a spot of the tracking is in the picture. */
export const placed = (rightward, { x, y }) => (rightward ? { x: WIDTH - y, y: LENGTH - x } : { x: y, y: x });

export function uprightTurf() {
  const grass = turf(WIDTH, 10, 2.4);
  grass.setAttribute("transform", `matrix(0 -1 1 0 0 ${LENGTH})`);
  return grass;
}

/** The line of scrimmage and the line to gain. */
export function downLines({ yardline_100: yardline, ydstogo }) {
  const line = (name, yards) => svg("line", { class: name, x2: WIDTH, y1: END_ZONE + yards, y2: END_ZONE + yards, "stroke-width": 0.25 });
  return [line("scrimmage", yardline), line("to-gain", yardline - ydstogo)];
}

export const standingAt = ({ x, y }, size) => `translate(${x} ${y}) scale(${size})`;

export const pointsOf = (spots) => spots.map(({ x, y }) => `${x},${y}`).join(" ");

export function token({ id, role }, attributes) {
  return svg("g", Object.assign({ class: role, "data-id": id }, attributes),
    svg("circle", { r: role === "other" ? 0.7 : 1 }),
    role === "defender" && svg("path", { d: "M-.4 -.4l.8 .8m0 -.8l-.8 .8" }));
}

export const football = (transform) => svg("ellipse", { class: "football", rx: 0.38, ry: 0.6, "stroke-width": 0.12, transform });
