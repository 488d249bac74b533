// One game in the operator's hands. Whatever the service last said of it, every part shows.

import { apiKey } from "../key.js";
import { showProblem } from "../notices.js";
import { Problem, refusedKey } from "../service.js";
import { namesOf, scoreboardOf } from "./board.js";
import { correction } from "./correction.js";
import { follow } from "./follow.js";
import { Outbox, nextKey, sameScoreboard } from "./outbox.js";
import { pad } from "./pad.js";
import { showCall, showScoreboard } from "./present.js";
import { pathOf, write } from "./requests.js";
import { switcher } from "./switcher.js";

const WARNING_SECONDS = 30;
const CONFIRM_MS = 4000;

function problemOf({ status, message }) {
  if (status === 401) return refusedKey("api_key");
  return new Problem(status === 404 ? "The service has no such game." : `${message} What you see may be out of date.`);
}

/** An entry that amends the scoreboard has its key, and so leaves its account of the last play alone. */
function changeOf({ after, words, description, choice, amends }, game) {
  const key = (amends && game.scoreboard.key) || nextKey(game);
  return { game, words, fields: { ...scoreboardOf(after, namesOf(game)), description, choice, key } };
}

/** Returns the function that opens the game with an id, or with none closes the one that is open. */
export function booth(section) {
  const part = (selector) => section.querySelector(selector);
  const [still, undo, remove] = ["#still", "#undo", "#delete"].map(part);
  const entry = pad(part("#pad"), (outcome, base) => outbox.send(changeOf(outcome, base)));
  const correct = correction(part("#correction"), (change) => outbox.send(change));
  const graphics = switcher(part("#graphics"), accept);
  let id = null;
  let game = null;
  let staleAt = null;
  let current = false;
  let outbox = null;
  let stop = null;

  function showControls() {
    const locked = !game || outbox.busy;
    part("#pad").disabled = part("#correction button").disabled = locked;
    undo.disabled = locked || !game.can_undo;
    still.disabled = locked || !game.scoreboard;
    const left = Math.ceil((staleAt - Date.now()) / 1000);
    const due = current && (game.stale || (left > 0 && left <= WARNING_SECONDS));
    still.classList.toggle("due", due);
    still.firstChild.data = due && !game.stale ? `Still right? ${left}` : "Still right";
  }

  function show() {
    section.dataset.state = !game ? "unknown" : current ? "current" : "lost";
    showControls();
    if (!game) return;
    showScoreboard(part("#board .sides"), game);
    showCall(part("#now"), game, current);
    graphics.show(game, current);
  }

  /** An answer and an event may pass each other on the way. After a break, the game may be a new one of that name. */
  function accept(now, since = Date.now()) {
    if (now.id !== id || (current && now.revision < game.revision)) return;
    const before = game;
    const interrupted = entry.begun;
    game = now;
    current = true;
    staleAt = since + 1000 * ((now.stale_after_seconds ?? Infinity) - now.age_seconds);
    showProblem(part("#board .problem"), null);
    if (!before || !sameScoreboard(before, now) || JSON.stringify(before.matchup) !== JSON.stringify(now.matchup)) {
      entry.open(now);
      correct(now);
      if (before) outbox.saw(now, interrupted);
    }
    show();
  }

  function hear({ game: now, since, fault }) {
    if (now) return accept(now, since);
    const box = part("#board .problem");
    current = false;
    if (fault.status === 404) game = null;
    if (!box.querySelector("form")) showProblem(box, problemOf(fault), { retry: () => open(id) });
    return show();
  }

  function open(wanted) {
    stop?.();
    outbox?.close();
    [id, game, current] = [wanted, null, false];
    outbox = new Outbox(part("#sending"), accept, showControls);
    showProblem(part("#board .problem"), null);
    stop = id ? follow(document.baseURI, id, apiKey(), hear) : null;
    show();
  }

  /** Only a person can vouch for the scoreboard, so the view never repeats it by itself. */
  still.onclick = () => outbox.send({ game, words: "Still right", fields: { key: game.scoreboard.key }, deliberate: true });
  undo.onclick = () => outbox.send({ game, words: "Undo" });

  async function destroy() {
    try {
      await write("DELETE", pathOf(id));
      location.hash = "#live/";
    } catch (problem) {
      showProblem(part("#board .problem"), problem, { retry: destroy });
    }
  }

  remove.onclick = ({ detail: clicks }) => {
    if (remove.ariaPressed === "true") return clicks < 2 && destroy();
    const label = remove.textContent;
    Object.assign(remove, { ariaPressed: true, textContent: "Tap again to delete" });
    return setTimeout(() => Object.assign(remove, { ariaPressed: false, textContent: label }), CONFIRM_MS);
  };

  addEventListener("keydown", (event) => {
    const elsewhere = event.target.closest("input, select") && !event.target.closest("#pad");
    if (!section.offsetParent || !game || elsewhere || event.repeat || event.ctrlKey || event.metaKey) return;
    const shortcut = !entry.begun && !event.altKey && { u: undo, y: still }[event.key.toLowerCase()];
    if (event.altKey && /^Digit[1-7]$/.test(event.code)) graphics.toggle(Number(event.code.at(-1)));
    else if (shortcut) shortcut.click();
    else return !outbox.busy && !event.altKey && entry.press(event);
    return event.preventDefault();
  });
  addEventListener("beforeunload", (event) => outbox.busy && event.preventDefault());
  setInterval(showControls, 1000);
  open(null);
  return open;
}
