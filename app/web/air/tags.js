// Finds room for each receiver's tag: near him, inside the picture, and over no other tag and as few players as can be.

import { clamp, nearest } from "../dom.js";

const DIRECTIONS = 16;
const GAPS = [0, 0.5, 1.2, 2, 3, 4.5]; // between a receiver and his tag, in tag heights
const NEAR = 3; // reaches. A tag this close to another receiver may be taken for his.
const PASSES = 3; // Each tag moves again once it knows where the others went.
const STEPS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]; // along a line, at which it is tested
// What each fault costs, against a gap of one tag height.
const COST = { tag: 1000, receiver: 100, player: 2.5, crossing: 3, near: 1.5, pass: 1, below: 0.2 };

/**
 * `spots` are the receivers' and `others` the other players', each with `reach` around him, and `pass` has the throw's
 * two ends. `frame` is the picture's `{ x, y, width, height }`, and `size` a tag's with its margin. Returns each tag's middle.
 */
export function placeTags({ spots, others, pass, reach }, frame, size) {
  const [across, up] = [size.width / 2, size.height / 2];
  const within = (tag, spot, dx, dy) => Math.abs(tag.x - spot.x) < across + dx && Math.abs(tag.y - spot.y) < up + dy;
  const covered = (tag, players, by = reach) => players.filter((player) => within(tag, player, by, by)).length;
  const crosses = (spot, tag, other) =>
    STEPS.some((share) => within(other, { x: spot.x + share * (tag.x - spot.x), y: spot.y + share * (tag.y - spot.y) }, 0, 0));

  function around(spot) {
    const ring = (gap) => Array.from({ length: DIRECTIONS }, (_, step) => {
      const [dx, dy] = [Math.sin, Math.cos].map((part) => part((2 * Math.PI * step) / DIRECTIONS));
      const out = (1.01 + (gap * size.height) / (up + reach)) / Math.max(Math.abs(dx), Math.abs(dy));
      return {
        x: clamp(spot.x + dx * out * (across + reach), frame.x + across, frame.x + frame.width - across),
        y: clamp(spot.y - dy * out * (up + reach), frame.y + up, frame.y + frame.height - up),
      };
    });
    return [].concat(...GAPS.map(ring));
  }

  const tags = [];
  const cost = (at) => (tag) => tags.reduce(
    (sum, other, index) => sum + (index !== at) * (COST.tag * within(tag, other, across, up)
      + COST.crossing * (crosses(spots[at], tag, other) + crosses(spots[index], other, tag))),
    COST.receiver * covered(tag, spots) + COST.player * covered(tag, others) + COST.below * (tag.y > spots[at].y)
      + COST.near * covered(tag, spots.filter((spot) => spot !== spots[at]), NEAR * reach)
      + COST.pass * (pass.length === 2 && crosses(pass[0], pass[1], tag)) + Math.hypot((tag.x - spots[at].x) / 1.5, tag.y - spots[at].y) / size.height);
  for (let pass = 0; pass < PASSES; pass += 1) {
    spots.forEach((spot, at) => (tags[at] = nearest(around(spot), cost(at))));
  }
  return tags;
}
