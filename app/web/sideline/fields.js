// Every field of a situation, under the API's name: what a coach calls it, and how it is read and written.
//
// A kind has `read(text)`, which is undefined for text that is no such value, and `expects`, which says what is.
// `readTyped` and `write` are for an input whose text is not the API's.

import * as words from "../words.js";
import { STARTS, readOptions } from "./compare/options.js";

const decimal = (text) => Number(/^[+-]?(\d+\.?\d*|\.\d+)(e-?\d+)?$/.exec(text.replace("−", "-").replace(/,(?=\d{3}$)/, ""))?.[0]);

function number(low, high, whole = false) {
  const fits = (value) => value >= low && value <= high && (!whole || Number.isInteger(value));
  const read = (text) => (fits(decimal(text)) ? decimal(text) : undefined);
  return { low, high, read, expects: `a ${whole ? "whole " : ""}number from ${low} to ${high}` };
}

const whole = (low, high) => number(low, high, true);

const oneOf = (...options) => ({
  read: (text) => options.find((option) => option.toLowerCase() === text.toLowerCase()),
  expects: `one of ${options.join(", ")}`,
});

const CLOCK = { ...number(0, 900), readTyped: words.readClock, write: words.clock, expects: "minutes and seconds up to 15:00, such as 2:09 or 209" };
const FLAG = { read: (text) => (/^(t(rue)?|y(es)?|on|1)$/i.test(text) ? true : /^(f(alse)?|no?|off|0)$/i.test(text) ? false : undefined), expects: "true or false" };
const man = (role) => ({ read: (text) => (text.length <= 80 ? text : undefined), expects: "a name from the list", role });
const DAY = { read: (text) => (/^\d{4}-\d\d-\d\d/.test(text) ? text : undefined), expects: "a day, such as 2024-09-08" };
const RATE = {
  ...number(0, 1),
  readTyped(text) {
    const figure = number(0, 100).read(text.replace(/ *%$/, ""));
    return figure && (figure > 1 || text.endsWith("%") ? figure / 100 : figure);
  },
  write: (rate) => `${Number((100 * rate).toFixed(4))}%`,
  expects: "a percentage, such as 70%",
};
// The API's rating is makes over expected on one kick. A coach counts them in a hundred.
const KICKER_RATING = {
  ...number(-0.2, 0.1),
  readTyped(text) {
    const makes = number(-20, 10).read(text);
    return makes && Number((makes / 100).toFixed(8));
  },
  write: (rating) => String(Number((100 * rating).toFixed(6))),
  expects: "makes over an average kicker's in 100 kicks, from -20 to 10",
};
const RESULTS = ["down", "touchdown", "field_goal", "missed_field_goal", "punt", "turnover", "defensive_touchdown", "safety"];
const OF_THE_PLAY = ["ask", "down"];
const WINDS = { behind: "Wind at our backs", against: "Wind in our faces", across: "Crosswind" };

const signed = (figure) => `${figure > 0 ? "+" : ""}${figure}`;
const rated = (who) => (rating) => `${who} rated ${signed(KICKER_RATING.write(rating))} per 100`;
const spread = (points) => `${points > 0 ? "Favored by" : "Underdog by"} ${Math.abs(points)}`;

/**
 * `opening`: its value until it is set. Such a field is in sight whenever it applies, and cannot be left blank.
 * `chip(value)`: the words that keep any other field in sight, unless it has its `neutral` value.
 * `tiedTo`: it is about one play or one man, and is cleared when any of those fields changes. `ofTheLink`: when anything does.
 * `inBook`: the game book takes it. `offChart`: the chart does not. `local`: it is the console's own, and no route does.
 */
export const FIELDS = {
  ask: { label: "Question", ...oneOf("down", "penalty", "clock", "try", "kickoff", "compare"), opening: "down", local: true },
  ball: { label: "Ball", ...oneOf("ours", "theirs"), opening: "ours", local: true },
  qtr: { label: "Quarter", ...whole(1, 10), opening: 3 },
  quarter_seconds_remaining: { label: "Clock", ...CLOCK, opening: 480 },
  score_differential: { label: "Score", ...whole(-100, 100), opening: -3 },
  down: { label: "Down", ...whole(1, 4), opening: 4, offChart: true },
  ydstogo: { label: "Distance", ...whole(1, 99), opening: 2, offChart: true },
  inches: { label: "Inches", ...FLAG, neutral: false, chip: () => "Inches to go", tiedTo: ["ydstogo"], inBook: true },
  yardline_100: { label: "Ball on", ...whole(1, 99), opening: 38, offChart: true },
  posteam_timeouts_remaining: { label: "Our timeouts", ...whole(0, 3), opening: 3, inBook: true },
  defteam_timeouts_remaining: { label: "Their timeouts", ...whole(0, 3), opening: 3, inBook: true },
  receive_2h_ko: { label: "After halftime", ...FLAG, expects: "Get or Kick", opening: false, inBook: true },
  ot_possession: { label: "Possession", ...whole(1, 3), opening: 1 },
  season: { label: "Season", ...whole(1999, 2100), chip: (year) => `${year} season`, inBook: true },
  season_type: { label: "Game", ...oneOf("REG", "POST"), neutral: "REG", chip: () => "Playoffs", inBook: true },
  posteam_favored_by: { label: "Favored by", ...number(-35, 35), neutral: 0, chip: spread, inBook: true },
  total_line: { label: "Over/under", ...number(20, 90), chip: (total) => `Over/under ${total}`, inBook: true },
  kicker: { label: "Kicker", ...man("kicker"), chip: (name) => `K ${name}`, inBook: true },
  kicker_rating: { label: "Kicker's rating", ...KICKER_RATING, chip: rated("K"), tiedTo: ["kicker"], inBook: true },
  kicker_range: { label: "Kicker's range", ...number(35, 68), chip: (yards) => `K range ${yards} yd`, tiedTo: ["kicker"], inBook: true },
  punter: { label: "Punter", ...man("punter"), chip: (name) => `P ${name}`, inBook: true },
  punter_rating: { label: "Punter's rating", ...number(-10, 10), chip: (yards) => `P rated ${signed(yards)} yd`, tiedTo: ["punter"], inBook: true },
  defteam_kicker: { label: "Their kicker", ...man("kicker"), chip: (name) => `Their K ${name}`, inBook: true },
  defteam_kicker_rating: { label: "Rating for their kicker", ...KICKER_RATING, chip: rated("Their K"), tiedTo: ["defteam_kicker"], inBook: true },
  kick_date: { label: "Day of the kickers' ratings", ...DAY, chip: (day) => `Kickers as rated on ${day}`, ofTheLink: true },
  roof: { label: "Roof", ...oneOf("outdoors", "open", "closed", "dome"), neutral: "outdoors", chip: (roof) => (roof === "dome" ? "Dome" : `Roof ${roof}`), inBook: true },
  temp: { label: "Temperature", ...number(-40, 130), chip: (degrees) => `${degrees}°F`, inBook: true },
  wind: { label: "Wind", ...number(0, 80), chip: (speed) => `Wind ${speed} mph`, inBook: true },
  posteam_wind_direction: { label: "Wind direction", ...oneOf(...Object.keys(WINDS)), chip: (way) => WINDS[way], inBook: true },
  altitude_ft: { label: "Altitude", ...number(-500, 12000), neutral: 0, chip: (feet) => `${feet} ft`, inBook: true },
  posteam_short_yardage: { label: "Our short yardage", ...number(-25, 25), chip: (points) => `Our short yardage ${signed(points)}`, inBook: true },
  defteam_short_yardage: { label: "Their short-yardage defense", ...number(-25, 25), chip: (points) => `Their short-yardage defense ${signed(points)}`, inBook: true },
  conversion_probability: { label: "Own conversion rate", ...RATE, chip: (rate) => `Own conversion rate ${RATE.write(rate)}`, tiedTo: [...OF_THE_PLAY, "ydstogo", "inches"], offChart: true },
  field_goal_probability: { label: "Own field-goal rate", ...RATE, chip: (rate) => `Own field-goal rate ${RATE.write(rate)}`, tiedTo: [...OF_THE_PLAY, "yardline_100"], offChart: true },
  runoff: { label: "Extra runoff", ...number(0, 40), neutral: 0, chip: (seconds) => `Extra runoff ${seconds} s` },
  play_result: { label: "The play", ...oneOf(...RESULTS), opening: "down" },
  yards_gained: { label: "Yards gained", ...whole(-99, 99), opening: 0 },
  penalty_yards: { label: "Penalty yards", ...whole(1, 99), opening: 5 },
  enforced_at: { label: "Enforced from", ...whole(-99, 99), opening: 0 },
  automatic_first_down: { label: "Automatic first down", ...FLAG, opening: false },
  spot_foul: { label: "Spot foul", ...FLAG, opening: false },
  loss_of_down: { label: "Loss of down", ...FLAG, opening: false },
  ten_second_runoff: { label: "Ten-second runoff", ...FLAG, opening: false },
  clock_running: { label: "Game clock", ...FLAG, opening: true },
  play_clock: { label: "Play clock", ...number(0, 40), opening: 40 },
  try_yardline_100: { label: "Two-point try from", ...whole(1, 50), opening: 2 },
  after_safety: { label: "After a safety", ...FLAG, opening: false },
  recovery_probability: { label: "Own recovery rate", ...RATE, chip: (rate) => `Own recovery rate ${RATE.write(rate)}` },
  start: { label: "Start", ...oneOf(...Object.keys(STARTS)), opening: "challenge", local: true },
  options: { label: "Comparison", read: readOptions, expects: "options as the console writes them", tiedTo: ["start"], local: true },
};

/** Those of `values` whose field passes `test(field, name)`. */
export const only = (values, test) => Object.fromEntries(Object.entries(values).filter(([name]) => test(FIELDS[name], name)));

/** A sentence of the service's, with a coach's name for each field in it. */
export const inCoachWords = (text) => text.replace(/a yardline_100 of \d+/, "this spot").replace(/\b(temp|ydstogo|[a-z]+_\w+)\b/g, (name) => FIELDS[name]?.label.toLowerCase() ?? name);

/** The service's message as a sentence. Most leave their field to be its subject. */
export function refusal(label, message) {
  const text = inCoachWords(message);
  return /^(there|no) /.test(text) ? `${text[0].toUpperCase()}${text.slice(1)}.` : `${label} ${text}.`;
}
