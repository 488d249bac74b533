// The replay: a pass play runs at its real speed and freezes at the throw, and then each receiver's numbers come up.

import { clamp, html, replace } from "../dom.js";
import { film, marksOf } from "./film.js";
import { text } from "./third.js";

const LEAD_IN_MS = 800; // The wipe, and a look at the formation.
const MOST_ROOMY_ROWS = 6;

let stop = () => {};

function receiver(row, { complete }, valued) {
  const outcome = row.target && complete !== null && (complete ? " · Caught" : " · Not caught");
  const figures = [text("b", row, "ehcp_text"), valued && text("b", row, "win_probability_added_text")];
  return html("li", { class: marksOf(row) },
    html("div", {}, text("span", row, "name"), row.mark_text && html("small", {}, row.mark_text, outcome)),
    row.in_support ? figures : html("small", {}, "Not rated"));
}

/** From the start, and again whenever CasparCG plays the layer. */
function roll(graphic, { start, end, seek }) {
  let frame = null;

  function rewind() {
    const began = performance.now() + LEAD_IN_MS;
    const step = () => {
      const time = start + (performance.now() - began) / 1000;
      seek(clamp(time, start, end));
      graphic.classList.toggle("frozen", time >= end);
      if (time < end) frame = requestAnimationFrame(step);
    };
    cancelAnimationFrame(frame);
    step();
  }

  stop();
  stop = () => {
    cancelAnimationFrame(frame);
    graphic.removeEventListener("played", rewind);
  };
  graphic.addEventListener("played", rewind);
  rewind();
}

export function drawReplay(graphic, game, styles, { play, text: rows }) {
  const [row] = rows;
  const side = Object.keys(styles).find((each) => game.teams[each].code === row.possession);
  const valued = rows.some((each) => each.win_probability_added_text);
  const picture = film(play, rows);
  replace(graphic,
    html("header", {},
      side && html("span", { class: "plate", style: styles[side] }, row.team_nickname),
      text("strong", row, "down_text"),
      ["spot_text", "clock_text", "score_text"].map((name) => text("span", row, name)),
      html("b", {}, "Replay")),
    html("div", { class: "body" },
      picture.node,
      html("div", { class: rows.length > MOST_ROOMY_ROWS ? "ranks crowded" : "ranks" },
        html("div", { class: "heads" }, text("span", row, "moment_text"), html("small", {}, "Catch chance"), valued && html("small", {}, "Win % added")),
        html("ol", {}, rows.map((each) => receiver(each, play, valued))))),
    html("p", {}, text("span", row, "why_text")));
  roll(graphic, picture);
}
