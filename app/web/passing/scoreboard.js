// The situation's card: the sideline's controls, what the service assumed, and the way back to the play's own.

import { html, replace } from "../dom.js";
import { chip, showNotices } from "../notices.js";
import { controls, showFaults } from "../sideline/controls.js";
import { FIELDS } from "../sideline/fields.js";
import * as words from "../words.js";

const OF_THE_GAME = ["posteam_favored_by", "total_line", "season", "season_type"];

// Copied as the page loads, before the sideline wires its own.
const copies = (selector) => [...document.querySelectorAll(selector)].map((node) => node.cloneNode(true));
const BOARD = html("div", {},
  copies("#scoreboard > *"),
  html("div", { class: "fields" }, OF_THE_GAME.map((name) => copies(`#matchup [data-field="${name}"]`))));

const ASSUMPTIONS = {
  posteam_timeouts_remaining: (count) => `we have ${count} timeouts`,
  defteam_timeouts_remaining: (count) => `they have ${count} timeouts`,
  receive_2h_ko: (receives) => `we ${receives ? "get the ball" : "kick"} after halftime`,
  ot_possession: (turn) => `${["the first", "the second", "a later"][turn - 1]} possession of overtime`,
  season_type: (type) => (type === "POST" ? "the playoffs" : "the regular season"),
  season: (year) => `${year} rules`,
  posteam_favored_by: (points) => (points ? FIELDS.posteam_favored_by.chip(points).toLowerCase() : "no spread"),
};

const headline = (snap) => [
  `${words.period(snap.qtr)} ${words.clock(snap.quarter_seconds_remaining)}`,
  words.distance(snap.down, snap.ydstogo, snap.yardline_100, snap.inches),
  words.spot(snap.yardline_100),
  words.score(snap.score_differential),
].join(" · ");

function spotNotes(situation, ownSpot) {
  const yards = ownSpot - situation.stated.yardline_100;
  return [
    situation.cramped && "The play can go no further: a player would be out of the back of the end zone before the throw.",
    yards && `Every player is moved ${Math.abs(yards)} yd ${yards > 0 ? "downfield" : "back"} with the ball. Routes and coverage stay as they were run.`,
  ].filter(Boolean);
}

/** Wires the card to `situation`, and returns the functions that keep it up to date. */
export function scoreboard(card, situation) {
  const [fold, back] = ["details", "#own-situation"].map((selector) => card.querySelector(selector));
  const showControls = controls(BOARD, situation);
  const controlOf = (name) => BOARD.querySelector(`[data-field="${name}"]`);
  fold.addEventListener("toggle", () => fold.append(BOARD), { once: true });
  back.onclick = () => situation.restore();

  /** A chip for each input in force that has no control here, such as a play's kicker or wind. */
  function showOthers() {
    const others = Object.entries(situation.fields).filter(([name, value]) => FIELDS[name].chip && !controlOf(name) && value !== FIELDS[name].neutral);
    replace(card.querySelector(".chips"), others.map(([name, value]) => chip(FIELDS[name].chip(value), () => situation.set({ [name]: undefined }))));
  }

  return {
    /** `ownSpot` is the `yardline_100` at which the play was run. */
    show(ownSpot) {
      showControls();
      for (const button of BOARD.querySelectorAll("fieldset button")) {
        if (!situation.isGiven(button.parentNode.dataset.field)) button.setAttribute("aria-pressed", false);
      }
      card.querySelector("summary strong").textContent = headline(situation.stated);
      card.classList.toggle("changed", !situation.isOwn);
      back.hidden = situation.isOwn;
      showOthers();
      showNotices(card.querySelector(".notice"), [...spotNotes(situation, ownSpot), ...situation.notes]);
    },

    /** What `answer` took for granted, in words and on the controls. */
    showAssumed(answer) {
      const assumed = answer?.assumed ?? [];
      const phrases = assumed.map((name) => ASSUMPTIONS[name](answer.situation[name]));
      card.querySelector("#assumed").textContent = phrases.length ? `Assumed: ${phrases.join(", ")}.` : "";
      for (const button of BOARD.querySelectorAll("fieldset button")) {
        const name = button.parentNode.dataset.field;
        button.classList.toggle("assumed", assumed.includes(name) && button.value === String(answer.situation[name]));
      }
      for (const input of BOARD.querySelectorAll("[data-default] input")) input.placeholder = answer?.situation[input.name] ?? "";
    },

    /** Marks each fault at its control, and brings that into sight. */
    blame(faults) {
      showFaults(BOARD, faults);
      if (faults.some(({ name }) => controlOf(name))) fold.open = true;
    },
  };
}
