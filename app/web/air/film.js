// The replay's field: the players as they move, and at the throw each receiver's tag.

import { clamp, html, svg } from "../dom.js";
import { END_ZONE, downLines, football, placed, pointsOf, standingAt, token, uprightTurf } from "../passing/marks.js";
import { LENGTH, WIDTH } from "../turf.js";
import { placeTags } from "./tags.js";
import { text } from "./third.js";

// In rem, as replay.css has them.
const PICTURE = { width: 112.8, height: 71 };
const TAG = { width: 19.6, height: 9 }; // with a margin
const TOKEN = 1.5;
const TAG_LETTERS = 15; // A longer name has an initial for its first word.

const MARGIN = 4; // yards beyond the players
const FARTHEST_LINE = 20; // yards to go, past which the line to gain is not worth the smaller players
const LAYERS = ["other", "defender", "passer", "receiver"];

/** The whole width of the field, and as much of its length as the play needs. */
function camera(spots, { yardline_100: yardline, ydstogo }) {
  const span = (values) => [Math.min(...values), Math.max(...values)];
  const lines = [0, ydstogo <= FARTHEST_LINE ? ydstogo : 0].map((yards) => END_ZONE + yardline - yards);
  const [top, bottom] = span([...lines, ...spots.map(({ y }) => y)]);
  const [left, right] = span([0, WIDTH, ...spots.map(({ x }) => x)]);
  const yards = Math.max((bottom - top + 2 * MARGIN) / PICTURE.height, (right - left + MARGIN) / PICTURE.width); // to a rem
  const [width, height] = [PICTURE.width * yards, PICTURE.height * yards];
  const y = clamp((top + bottom - height) / 2, Math.min(top, 0) - MARGIN, Math.max(bottom, LENGTH) + MARGIN - height);
  return { x: (left + right - width) / 2, y, width, height, yards };
}

/** A path as far as `time`, in a straight line between its steps. It is empty outside them. */
function upTo(path, time) {
  const next = path.findIndex((step) => step.time >= time);
  if (next <= 0) return next === 0 && path[0].time === time ? [path[0]] : [];
  const [from, to] = [path[next - 1], path[next]];
  const share = (time - from.time) / (to.time - from.time);
  return [...path.slice(0, next), { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }];
}

const last = (items) => items[items.length - 1];

/** The classes that color a receiver wherever he is drawn. */
export const marksOf = (row) => [row.rank === 1 && "best", row.target && "target"].filter(Boolean).join(" ");

function tag(row, middle, view) {
  const style = `left: ${(middle.x - view.x) / view.yards}rem; top: ${(middle.y - view.y) / view.yards}rem`;
  return html("div", { class: `tag ${marksOf(row)}`, style },
    html("span", {}, row.name.length > TAG_LETTERS ? row.name.replace(/^(\S)\S+ /u, "$1. ") : row.name),
    html("div", {}, text("b", row, "ehcp_text"), row.win_probability_added_text && text("b", row, "win_probability_added_text")));
}

/** Returns the picture's `node`, the times of its `start` and `end`, and `seek(time)`. */
export function film(play, rows) {
  const steps = (path) => path.map(([time, x, y]) => Object.assign({ time }, placed(play.play_direction === "right", { x, y })));
  const players = play.players.map(({ id, role, path }) => ({ id, role, path: steps(path), row: rows.find((row) => row.id === id) }));
  players.sort((one, other) => LAYERS.indexOf(one.role) - LAYERS.indexOf(other.role));
  const everywhere = [].concat(...players.map(({ path }) => path));
  const times = everywhere.map(({ time }) => time);
  const [start, end] = [Math.min(...times), Math.max(...times)];
  const view = camera(everywhere, play.throw.situation);
  const size = TOKEN * view.yards;

  const moving = players.map(({ id, role, path, row }) => {
    const marks = row ? marksOf(row) : "";
    return { path, node: token({ id, role }, { class: `${role} ${marks}` }), route: role === "receiver" && svg("polyline", { class: `route ${marks}` }) };
  });
  moving.push({ path: steps(play.ball), node: football() });

  const frozen = players.filter(({ path }) => last(path).time === end);
  const spotOf = (wanted) => frozen.filter(wanted).map(({ path }) => last(path));
  const rated = rows.filter((row) => row.in_support);
  const spots = [].concat(...rated.map((row) => spotOf((player) => player.row === row)));
  const pass = play.throw_time === null ? [] : [...spotOf(({ role }) => role === "passer").slice(0, 1), ...spotOf(({ row }) => row && row.target)];
  const room = { width: TAG.width * view.yards, height: TAG.height * view.yards };
  const middles = placeTags({ spots, others: spotOf(({ row }) => !rated.includes(row)), pass, reach: size }, view, room);

  const node = html("div", { class: "film" },
    svg("svg", { viewBox: [view.x, view.y, view.width, view.height].join(" "), style: `--token: ${size}px` },
      uprightTurf(),
      downLines(play.throw.situation),
      moving.map(({ route }) => route),
      svg("polyline", { class: "pass", points: pointsOf(pass) }),
      rated.map((row, at) => svg("polyline", { class: `leader ${marksOf(row)}`, points: pointsOf([spots[at], middles[at]]) })),
      moving.map((each) => each.node)),
    rated.map((row, at) => tag(row, middles[at], view)));

  function seek(time) {
    for (const each of moving) {
      const run = upTo(each.path, time);
      each.node.style.display = run.length ? "" : "none";
      if (run.length) each.node.setAttribute("transform", standingAt(last(run), size));
      if (each.route) each.route.setAttribute("points", pointsOf(run));
    }
  }

  return { node, start, end, seek };
}
