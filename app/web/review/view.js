// The game-review view: sends a play-by-play file to the service, and shows one game of it at a time.

import { html, replace, showNotices, showProblem } from "../dom.js";
import { onResize } from "../plot.js";
import { latest, request, requestJson } from "../service.js";
import { drawGraph } from "./graph.js";
import { showLedger, showTeams } from "./ledger.js";

export function start(view) {
  const [games, input, picture] = ["#games", "#pbp-file", "#game svg"].map((id) => view.querySelector(id));
  let shown = null;

  const draw = () => shown && drawGraph(picture, view.querySelector("#caption"), shown.game);

  async function ask(file, query) {
    const body = file ?? (await (await request("static/example_game.csv")).blob());
    return requestJson("game-review", query, body, "application/octet-stream");
  }

  function show(answer, file) {
    const { game } = answer;
    const label = (one) => [`${one.away_team} at ${one.home_team}`, one.game_date, file ? one.game_id : "a made-up game"].filter(Boolean).join(" · ");
    shown = { file, game };
    replace(games, answer.games.map((one) => html("option", { value: one.game_id }, label(one))));
    games.value = game.game_id;
    showProblem(view, null);
    showTeams(view.querySelector("#teams"), game);
    showLedger(view.querySelector("#fourth-downs ol"), game);
    showNotices(view.querySelector(".notice"), answer.warnings, game.skipped.map(({ row, reason }) => `Row ${row}: ${reason}`));
    draw();
  }

  const review = latest(view, ask, show, (error) => showProblem(view, error));
  games.onchange = () => review(shown.file, { game_id: games.value });
  input.onchange = () => {
    if (input.files.length) review(input.files[0], {});
    input.value = "";
  };
  onResize(picture, draw);
  review(null, {});
}
