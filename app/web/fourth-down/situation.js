// The situation being asked about: the API's own fields, as text, kept in the page's address.

import { clamp } from "../dom.js";
import { link } from "../service.js";

const OPENING = {
  qtr: 3, quarter_seconds_remaining: 480, score_differential: -3, ydstogo: 2, yardline_100: 38,
  posteam_timeouts_remaining: 3, defteam_timeouts_remaining: 3, receive_2h_ko: false, ot_possession: 1,
};
const LIMITS = { score_differential: [-60, 60], quarter_seconds_remaining: [1, 900], yardline_100: [1, 99], ydstogo: [1, 99] };
const OVERTIME_LIMITS = { quarter_seconds_remaining: 600, posteam_timeouts_remaining: 2, defteam_timeouts_remaining: 2 };

export const without = (fields, names) => Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));

export class Situation {
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** Fields that this page does not know are kept, so that the service names a typo. */
  readAddress() {
    const given = [...new URLSearchParams(location.search)].filter(([, value]) => value !== "");
    this.values = { ...OPENING, ...without(Object.fromEntries(given), ["api_key", "_"]) };
    this.onChange();
  }

  number(name) {
    return Number(this.values[name]);
  }

  applies(name) {
    if (name === "receive_2h_ko") return this.number("qtr") <= 2;
    return name !== "ot_possession" || this.number("qtr") >= 5;
  }

  get fields() {
    return Object.fromEntries(Object.entries(this.values).filter(([name, value]) => value !== "" && this.applies(name)));
  }

  /** Makes changes, and heads off the usual impossible situations. The service names any other. */
  set(changes) {
    const values = Object.assign(this.values, changes);
    for (const [name, [low, high]] of Object.entries(LIMITS)) {
      if (name in changes) values[name] = clamp(Number(values[name]) || 0, low, high);
    }
    if (this.number("ydstogo") > this.number("yardline_100")) values.ydstogo = values.yardline_100;
    if (this.number("qtr") >= 5 && ("qtr" in changes || "ot_possession" in changes)) values.score_differential = 0;
    if (this.number("qtr") >= 5 && values.season_type !== "POST" && !(this.number("season") <= 2016 && values.season)) {
      for (const [name, most] of Object.entries(OVERTIME_LIMITS)) values[name] = Math.min(values[name], most);
    }
    // Safari refuses more than 100 changes of address in 10 seconds, which a drag would pass.
    clearTimeout(this.writing);
    this.writing = setTimeout(() => history.replaceState(null, "", link("", this.fields) + location.hash), 120);
    this.onChange();
  }
}
