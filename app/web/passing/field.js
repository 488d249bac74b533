// The play from behind the offense, which attacks up the screen.

import { clamp, nearest, onDrag, replace, svg } from "../dom.js";
import { LENGTH, WIDTH } from "../turf.js";
import { percent } from "../words.js";
import { downLines, football, placed, pointsOf, standingAt, token, uprightTurf } from "./marks.js";
import { framesOf, reading, shortened } from "./play.js";

const MARGIN = 4; // Yards shown beyond the deepest players.
const REACH_PIXELS = 30;
const NAME_LENGTH = 16;

export class Field {
  /** `grab(id)` returns the function that is told how far, in yards of the play, that defender is dragged. */
  constructor(picture, grab) {
    this.picture = picture;
    this.marks = svg("g", { "pointer-events": "none" }); // Redrawn under a finger, so never its target.
    this.defenders = [];
    this.sides = new Map();
    replace(picture, uprightTurf(), this.marks);

    onDrag(picture, (start) => {
      const away = (player) => Math.hypot(this.place(player).x - start.x, this.place(player).y - start.y);
      const defender = this.defenders.length > 0 && nearest(this.defenders, away);
      if (!defender || away(defender) > REACH_PIXELS * this.pixel) return null;
      const move = grab(String(defender.id));
      const sign = this.rightward ? -1 : 1;
      return ({ x, y }) => move(sign * (clamp(y, 0, LENGTH) - start.y), sign * (clamp(x, 0, WIDTH) - start.x));
    });
    // A finger on a defender drags him. Anywhere else it scrolls the page.
    picture.addEventListener("touchstart", (event) => picture.onpointermove && event.preventDefault(), { passive: false });
  }

  place(spot) {
    return placed(this.rightward, spot);
  }

  /** Yards to a pixel. */
  get pixel() {
    return 1 / (this.picture.getScreenCTM()?.a || 1);
  }

  /** Points the camera at a new play. */
  frame(play) {
    this.rightward = play.play_direction === "right";
    const depths = framesOf(play).flatMap((frame) => frame.players.map((player) => this.place(player).y));
    const [top, bottom] = [Math.min(...depths) - MARGIN, Math.max(...depths) + MARGIN];
    this.picture.setAttribute("viewBox", `-1 ${top} ${WIDTH + 2} ${bottom - top}`);
  }

  draw(play, frame, receivers) {
    const size = Math.max(0.85, 8 * this.pixel);
    const at = (spot) => standingAt(this.place(spot), size);
    const receiverOf = (player) => receivers.find((receiver) => receiver.id === String(player.id));
    this.defenders = frame.players.filter((player) => player.role === "defender");
    replace(this.marks,
      downLines(play.situation),
      receivers.map((receiver) => this.route(play, receiver, frame.time)),
      frame.players.map((player) => token(player, { transform: at(player), fill: receiverOf(player)?.color })),
      frame.ball && football(at(frame.ball)),
      this.tags(frame, receiverOf, size));
  }

  /** The path that he has run, and faintly the rest of it. */
  route(play, receiver, time) {
    const steps = framesOf(play).flatMap((frame) =>
      frame.players.filter((player) => String(player.id) === receiver.id).map((player) => ({ ...this.place(player), time: frame.time })));
    const path = (name, part) => svg("polyline", { class: name, stroke: receiver.color, points: pointsOf(part) });
    return [path("route ahead", steps), path("route", steps.filter((step) => step.time <= time))];
  }

  /** Each receiver's name and EHCP, on whichever side of him hides the least. */
  tags(frame, receiverOf, size) {
    const taken = frame.players.map((player) => ({ ...this.place(player), weight: 1, reach: 3.2 }));
    const { y: top } = this.picture.viewBox.baseVal;
    return frame.players.map((player) => {
      const receiver = receiverOf(player);
      const now = reading(receiver, frame.time);
      if (!now) return null;
      const { x, y } = this.place(player);
      const sides = [[0, 3], [-4, 0], [4, 0], [0, -3.6]].map(([dx, dy]) => ({
        x: clamp(x + dx * size, 3.5 * size - 1, WIDTH + 1 - 3.5 * size),
        y: Math.max(y + dy * size, top + 2 * size),
      }));
      const hides = (side) => taken.reduce((sum, other) =>
        sum + other.weight * (Math.abs(other.x - side.x) < other.reach * size && Math.abs(other.y - side.y) < 0.8 * other.reach * size), 0);
      const side = nearest([sides[this.sides.get(receiver.id) ?? 0], ...sides], hides); // On a tie it stays put.
      this.sides.set(receiver.id, sides.indexOf(side));
      taken.push({ ...side, weight: 3, reach: 5 });
      return svg("g", { class: now.in_support ? "tag" : "tag unsupported", transform: standingAt(side, size) },
        svg("rect", { x: -2.2, y: -1.5, width: 4.4, height: 2.3, rx: 0.35, fill: receiver.color }),
        svg("text", { y: 0.35 }, percent(now.ehcp.estimate)),
        svg("text", { y: 2.25, class: "name" }, shortened(receiver.name, NAME_LENGTH)));
    });
  }
}
