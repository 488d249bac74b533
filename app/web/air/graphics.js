// A live game's graphics: each one's `kind` of frame, and how to `draw` it. With nothing to draw, that returns false.
// One that needs more than the stream has names the `route` for it, and what `keeps` that up with the game.

import { html, replace, svg } from "../dom.js";
import { curve } from "../review/curve.js";
import { swingText } from "../review/swings.js";
import { callRows, callWords } from "../live/rows.js";
import { drawReplay } from "./replay.js";
import { reviews } from "./reviews.js";
import { takes } from "./takes.js";
import { drawCall, drawThird, text } from "./third.js";

const STRIP = ["spot_text", "clock_text", "score_text"];
const SIDES = ["away", "home"];
const MOST_DISTANCES = 15;
const CHART_BOX = "0 0 500 217";

const plate = (styles, side, ...children) => html("span", { class: "plate", style: styles[side] }, children);
const withBall = (game) => SIDES.find((side) => game.teams[side].code === game.scoreboard.possession);

function withStrip(row) {
  const score = SIDES.map((side) => `${row[`${side}_team`]} ${row[`${side}_score`]}`).join(" · ");
  return Object.assign({}, row, { spot_text: row.ball_on_text && `Ball on ${row.ball_on_text}`, score_text: score });
}

function drawBug(graphic, game, styles) {
  const [away, home] = SIDES.map((side) => plate(styles, side, game.teams[side].code));
  const chances = SIDES.map((side) => text("b", game.text, `${side}_win_probability_text`));
  const bar = graphic.querySelector(".bar") || html("div", { class: "bar" }, html("i"), html("i"));
  if (!bar.parentNode) graphic.append(html("div"), bar); // It stays in place, so that it slides.
  replace(graphic.firstChild, html("small", {}, "Win probability"), html("div", { class: "sides" }, away, chances, home));
  SIDES.forEach((side, at) => bar.children[at].setAttribute("style", `${styles[side]}; flex-grow: ${100 * game[`${side}_win_probability`].estimate}`));
}

function drawPlan(graphic, game, styles) {
  const side = withBall(game);
  const distances = game.plan.distances.slice(0, MOST_DISTANCES);
  const square = ({ recommendation, ydstogo }) => html("b", { "data-option": recommendation }, ydstogo);
  const calls = new Set(distances.map(({ recommendation }) => recommendation));
  const legend = Array.from(calls, (call) => html("span", { "data-option": call }, callWords(call)));
  graphic.setAttribute("style", styles[side]);
  drawThird(graphic, withStrip(game.text), {
    team: game.teams[side].nickname,
    strip: STRIP,
    option: game.plan.go_up_to ? "go" : game.plan.distances[0].recommendation,
    kicker: "The plan for fourth down",
    headline: "plan_text",
    beside: html("div", { class: "distances" }, html("small", {}, "Yards to go"), html("div", {}, distances.map(square)), html("small", {}, legend)),
  });
}

function drawGamesCall(graphic, game, styles) {
  const side = withBall(game);
  graphic.setAttribute("style", styles[side]);
  drawCall(graphic, callRows(game).map(withStrip), game.teams[side].nickname, STRIP);
}

function drawChart(graphic, game, styles, review) {
  if (review.plays.length === 0) return false;
  const picture = svg("svg", { viewBox: CHART_BOX });
  const { x, y, shapes } = curve(picture, review, styles);
  const now = review.plays[review.plays.length - 1];
  const chance = (side) => plate(styles, side, `${game.teams[side].nickname} `, text("b", game.text, `${side}_win_probability_text`));
  replace(picture, shapes, svg("circle", { r: 4, cx: x(now.elapsed_seconds), cy: y(now.home_win_probability) }));
  return replace(graphic, html("header", {}, html("span", {}, "Win probability"), SIDES.map(chance)), picture);
}

function drawSwings(graphic, game, styles, review) {
  if (review.biggest_plays.length === 0) return false;
  const swing = (play) => html("li", {},
    plate(styles, play.swing > 0 ? "home" : "away", swingText(review, play)),
    html("p", {}, html("span", {}, play.clock_text), play.description));
  return replace(graphic, html("header", {}, html("span", {}, "Biggest swings"), html("span", {}, "Win % points")), html("ol", {}, review.biggest_plays.map(swing)));
}

export const GRAPHICS = {
  win_probability: { kind: "bug", draw: drawBug },
  plan: { kind: "third plan", draw: drawPlan },
  fourth_down: { kind: "third", draw: drawGamesCall },
  try: { kind: "third", draw: drawGamesCall },
  chart: { kind: "panel chart", draw: drawChart, route: "review", keeps: reviews },
  swings: { kind: "panel swings", draw: drawSwings, route: "review", keeps: reviews },
  replay: { kind: "replay", draw: drawReplay, route: "play", keeps: takes },
};
