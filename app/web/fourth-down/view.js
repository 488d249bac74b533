// The fourth-down view: whenever the situation changes, every part of the view follows.

import { showProblem } from "../dom.js";
import { latest, link, requestJson } from "../service.js";
import { showCall } from "./call.js";
import { chart } from "./chart.js";
import { controls } from "./controls.js";
import { field } from "./field.js";
import { Situation } from "./situation.js";

const OF_THE_MATCHUP = [
  "season", "season_type", "posteam_favored_by", "total_line", "roof", "temp", "wind", "altitude_ft",
  "kicker", "punter", "receive_2h_ko",
];

export function start(view) {
  const situation = new Situation(() => parts.forEach((update) => update()));

  const decide = latest(
    view.querySelector("#verdict"),
    () => requestJson("fourth-down-decision", { ...situation.fields, format: "rows" }),
    (rows) => {
      showCall(view, rows);
      showProblem(view, null);
    },
    (error) => showProblem(view, error),
  );

  function links() {
    const matchup = Object.entries(situation.values).filter(([name, value]) => OF_THE_MATCHUP.includes(name) && value !== "");
    view.querySelector("#book").href = link("game-book", Object.fromEntries(matchup));
    view.querySelector("#overlay").href = link("overlay", situation.fields);
  }

  const parts = [
    controls(view, situation),
    field(view.querySelector("#spot svg"), situation),
    decide,
    chart(view.querySelector("#chart"), situation),
    links,
  ];
  addEventListener("popstate", () => situation.readAddress());
  situation.readAddress();
}
