// One of a live game's graphics, at /overlay/games/{id}/{name}. It is on air only while it is taken and current.

import { follow } from "../live/follow.js";
import { sideStyles } from "./colors.js";
import { GRAPHICS } from "./graphics.js";
import { checkPosition, consoleKey, graphic, report, setCurrent } from "./stage.js";

const root = new URL("../../../", location.href);
const [id, slug] = location.pathname.split("/").slice(-2).map(decodeURIComponent);
const name = slug.replace("-", "_");
const options = new URLSearchParams(location.search);
const key = options.get("api_key") || consoleKey();
const { kind, draw, route, keeps } = GRAPHICS[name];

/** With a `reason`, off the air. */
function settle(reason) {
  setCurrent(!reason);
  report(reason, options.get("debug") === "1");
}

function whyNot(game) {
  if (game.text[`${name}_on_air`]) return "";
  if (!game.graphics[name]) return "The graphic is cleared.";
  if (game.stale && name !== "replay") return "The game is stale.";
  return game.text.replay_on_air ? "The replay is on air." : "The game has nothing for this graphic now.";
}

function show(game, more) {
  const drawn = draw(graphic, game, sideStyles(game.teams), more);
  settle(drawn === false ? "The game has too few plays for this graphic." : "");
}

const keep = route && keeps(new URL(`games/${encodeURIComponent(id)}/${route}`, root), key, show, settle);

function hear({ game, fault }) {
  const reason = fault ? fault.message : whyNot(game);
  if (keep) keep(reason ? null : game);
  if (reason) settle(reason);
  else if (!keep) show(game);
}

try {
  checkPosition(options.get("position"));
  graphic.className = kind;
  graphic.dataset.position = options.get("position") || "";
  follow(root, id, key, hear);
} catch (failure) {
  settle(failure.message);
}
