// The service's own picture of the chart, with the situation's square marked. A tap moves the situation.

import { html, pointIn, replace, svg } from "../dom.js";
import { latest, request } from "../service.js";
import { without } from "./situation.js";

const YARD_LINES = 99;
const DISTANCES = 15;
const OF_ONE_PLAY = ["down", "ydstogo", "yardline_100", "conversion_probability", "field_goal_probability"];

/** Returns the function that brings the chart up to date with `situation`. */
export function chart(card, situation) {
  const holder = card.querySelector(".scroller");
  const legend = card.querySelector(".legend");
  const marker = svg("rect", { class: "marker", rx: 2 });
  let asked = null;
  let grid = null;

  function mark() {
    if (!grid) return;
    const [column, row] = [YARD_LINES - situation.number("yardline_100"), situation.number("ydstogo") - 1];
    const onChart = column >= 0 && column < YARD_LINES && row >= 0 && row < DISTANCES;
    marker.style.display = onChart ? "" : "none";
    if (!onChart) return;
    const box = { x: grid.x + column * grid.width - 3, y: grid.y + row * grid.height - 2, width: grid.width + 6, height: grid.height + 4 };
    for (const [name, value] of Object.entries(box)) marker.setAttribute(name, value);
    holder.scrollLeft = (holder.scrollWidth * column) / YARD_LINES - holder.clientWidth / 2;
  }

  function show(source) {
    const picture = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(picture.querySelector(".plot").getAttribute(name)));
    grid = { x, y, width: width / YARD_LINES, height: height / DISTANCES };
    // The scoreboard stands for the heading, and the distances stay in sight when a phone scrolls the rest.
    picture.querySelector(".heading").remove();
    const distances = svg("svg", { "aria-hidden": true }, picture.querySelector(".distances"));
    const [top, bottom] = [y - 28, y + height + 22];
    for (const [part, left, across] of [[distances, 12, x - 15], [picture, x - 3, width + 7]]) {
      part.setAttribute("viewBox", `${left} ${top} ${across} ${bottom - top}`);
      part.style.setProperty("--width", across);
    }
    legend.setAttribute("viewBox", `${x - 1} ${bottom + 6} 480 22`);
    replace(legend, picture.querySelector(".key"));
    picture.append(marker);
    picture.onclick = (event) => {
      const point = pointIn(picture, event);
      const [column, row] = [Math.floor((point.x - x) / grid.width), Math.floor((point.y - y) / grid.height)];
      if (column >= 0 && row >= 0 && row < DISTANCES) situation.set({ yardline_100: YARD_LINES - column, ydstogo: row + 1 });
    };
    replace(holder, distances, picture);
    mark();
  }

  function fail(error) {
    asked = grid = null;
    replace(holder, html("p", { class: "notice" }, `No chart. ${error.message}`));
  }

  const ask = latest(card, async (query) => (await request("fourth-down-chart", query)).text(), show, fail);
  return () => {
    const query = { ...without(situation.fields, OF_ONE_PLAY), max_ydstogo: DISTANCES, format: "svg" };
    const key = String(new URLSearchParams(query));
    if (key !== asked) ask(query);
    asked = key;
    mark();
  };
}
