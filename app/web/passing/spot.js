// Moves a play up or down the field. Tracking is in field coordinates, so a new spot must take every player along.

import { clamp } from "../dom.js";
import { LENGTH } from "../turf.js";

const RUN_OUT_YARDS = 10; // Past an end line, where a path that runs on after the throw is stopped.

const downfield = (play) => (play.play_direction === "right" ? 1 : -1);

/** The play as it would be run in `situation`, from that spot. */
export function inSituation(play, situation) {
  const by = downfield(play) * (play.situation.yardline_100 - situation.yardline_100);
  if (!by) return { ...play, situation };
  const move = (spot) => spot && { ...spot, x: clamp(spot.x + by, -RUN_OUT_YARDS, LENGTH + RUN_OUT_YARDS) };
  return { ...play, situation, frames: play.frames.map((frame) => ({ ...frame, ball: move(frame.ball), players: frame.players.map(move) })) };
}

/** The least and greatest `yardline_100` that put no player past an end line between the snap and the throw. */
export function room(play) {
  const frames = play.frames.filter(({ time }) => time >= 0 && time <= (play.throw_time ?? Infinity));
  const toEndLine = frames.flatMap(({ players }) => players.map(({ x }) => (downfield(play) > 0 ? LENGTH - x : x)));
  const yards = (gap) => Math.max(Math.floor(gap), 0);
  const { yardline_100: spot } = play.situation;
  return [spot - yards(Math.min(...toEndLine)), spot + yards(LENGTH - Math.max(...toEndLine))];
}
