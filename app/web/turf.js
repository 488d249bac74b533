// A field in yards, from the back of one end zone (x = 0) to the back of the other.

import { svg } from "./dom.js";

export const LENGTH = 120;
export const WIDTH = 53.3;
const HASH_SHARE = 0.442; // The hash marks are 70 ft 9 in from each sideline.

const every = (step, from, to) => Array.from({ length: (to - from) / step + 1 }, (_, i) => from + i * step);

/** `width` may be squeezed where only the yard line matters. Numbers stand `inset` from each sideline. */
export function turf(width, inset, numberSize) {
  const band = (name, x, length) => svg("rect", { class: name, x, width: length, height: width });
  const hashes = [0.2, HASH_SHARE * width - 0.35, (1 - HASH_SHARE) * width - 0.35, width - 0.9];
  const lines = [
    `M0 0h${LENGTH}v${width}H0z`,
    ...every(5, 10, 110).map((x) => `M${x} 0v${width}`),
    ...every(1, 11, 109).flatMap((x) => hashes.map((y) => `M${x} ${y}v0.7`)),
  ];
  const number = (x, y, turn) =>
    svg("text", { "font-size": numberSize, "letter-spacing": numberSize / 6, transform: `translate(${x} ${y}) rotate(${turn})`, dx: numberSize / 12 }, 50 - Math.abs(60 - x));
  return svg("g", { class: "turf" },
    band("end-zone", 0, LENGTH),
    band("grass", 10, 100),
    every(10, 10, 100).map((x) => band("stripe", x, 5)),
    svg("path", { d: lines.join("") }),
    every(10, 20, 100).map((x) => [number(x, width - inset, 0), number(x, inset, 180)]));
}
