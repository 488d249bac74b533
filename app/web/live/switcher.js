// Takes and clears each graphic, and gives out its address. A button shows only what the service has confirmed.

import { html, replace } from "../dom.js";
import { apiKey, writeKey } from "../key.js";
import { button, showProblem } from "../notices.js";
import { pathOf, write } from "./requests.js";

const LABELS = { win_probability: "Win probability", plan: "Plan", fourth_down: "Fourth down", try: "Try", chart: "Chart", swings: "Swings", replay: "Replay" };

const pageOf = (id, name) => `overlay/${pathOf(id)}/${name.replace("_", "-")}`;

/** An address to give to another program, which can only read. */
function addressOf(path) {
  const address = new URL(path, document.baseURI);
  if (apiKey() && apiKey() !== writeKey()) address.searchParams.set("api_key", apiKey());
  return address.href;
}

function stateOf(game, name, current) {
  if (!current) return "Unknown";
  if (game.text[`${name}_on_air`]) return "On air";
  if (name === "replay" && !game.replay) return game.graphics.replay ? "Armed" : "No play";
  if (!game.graphics[name]) return "Cleared";
  return game.stale ? "Off: stale" : game.text.replay_on_air ? "Off: replay" : "Armed";
}

/** `accept(game)` gets the service's answers. Returns `show(game, current)`, and `toggle(number)` for the keyboard. */
export function switcher(card, accept) {
  const box = card.querySelector(".problem");
  const shownAddress = card.querySelector("input");
  let game = null;

  /** The clipboard's own interface is only for HTTPS, which a stadium's network seldom has. */
  function copy(path) {
    Object.assign(shownAddress, { hidden: false, value: addressOf(path) });
    shownAddress.select();
    document.execCommand("copy");
  }

  async function set(row, taken) {
    const { id } = game;
    row.take.setAttribute("aria-busy", true);
    showProblem(box, null);
    try {
      accept(await write("PUT", pathOf(id, "/graphics"), { [row.name]: taken }));
    } catch (problem) {
      const text = `${taken ? "Take" : "Clear"} of ${row.label} is not confirmed. ${problem.message}`;
      if (id === game.id) showProblem(box, problem, { retry: () => set(row, taken), text });
    }
    row.take.setAttribute("aria-busy", false);
  }

  const rows = Object.entries(LABELS).map(([name, label]) => {
    const row = { name, label, link: html("a", { target: "_blank" }, label), state: html("small") };
    row.take = button("", () => set(row, !game.graphics[name]), { class: "button take" });
    row.node = html("li", { "data-graphic": name }, row.link, row.state, row.take, button("Copy", () => copy(pageOf(game.id, name)), { "aria-label": `Copy the address of ${label}` }));
    return row;
  });
  const data = button("Copy", () => copy(`${pathOf(game.id)}?format=rows`), { "aria-label": "Copy the address of the data" });
  replace(card.querySelector("ol"), rows.map(({ node }) => node), html("li", {}, html("span", {}, "Data for vMix"), data));

  return {
    show(now, current) {
      if (now.id !== game?.id) shownAddress.hidden = box.hidden = true;
      game = now;
      rows.at(-1).link.textContent = [LABELS.replay, game.text.replay_text].filter(Boolean).join(": ");
      for (const { name, label, node, link, state, take } of rows) {
        const action = game.graphics[name] ? "Clear" : "Take";
        link.href = pageOf(game.id, name);
        node.dataset.state = state.textContent = stateOf(game, name, current);
        if (take.textContent !== action) take.textContent = action;
        take.setAttribute("aria-label", `${action} ${label}`);
      }
    },
    toggle: (number) => rows[number - 1]?.take.click(),
  };
}
