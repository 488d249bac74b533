// A play's situation, under the sideline's rules. What nobody has given is not sent, so the service assumes it and says so.

import { clamp } from "../dom.js";
import { FIELDS, only } from "../sideline/fields.js";
import { overtime } from "../sideline/rules.js";
import { Situation } from "../sideline/situation.js";

export class PlaySituation extends Situation {
  #own = {};
  #ownKey = null;
  #given = new Set();

  /** Whether the last change asked for a spot that the play has no room at. */
  cramped = false;

  /** `room()` is the least and greatest `yardline_100` that the play can be moved to. */
  constructor(onChange, room) {
    super((how) => {
      this.#ownKey ??= this.key; // The first change is the opening.
      onChange(how);
    });
    this.room = room;
  }

  /** Starts again from a play's `own` situation. */
  openPlay(own) {
    const playoffs = own.qtr > 5 || (own.qtr > 4 && own.quarter_seconds_remaining > overtime(own).seconds); // No other game lasts so long.
    const given = Object.entries({ season_type: playoffs ? "POST" : null, ...own }).filter(([name, value]) => Object.hasOwn(FIELDS, name) && value !== null);
    [this.#own, this.#ownKey, this.#given, this.cramped] = [own, null, new Set(given.map(([name]) => name)), false];
    const behind = own.qtr > 4 && own.score_differential < 0; // Only on overtime's second possession.
    this.open([["ot_possession", behind ? 2 : 1], ...given].map(([name, value]) => [name, String(value)]));
  }

  restore() {
    this.openPlay(this.#own);
  }

  isGiven(name) {
    return this.#given.has(name);
  }

  get #edited() {
    return only(this.fields, (_, name) => this.isGiven(name));
  }

  /** Differs whenever the situation does. */
  get key() {
    return JSON.stringify([Object.entries(this.#edited).sort(), this.faults]);
  }

  get isOwn() {
    return this.key === this.#ownKey;
  }

  /** What the service is told. The play's own goes as it is, even if the rules would not allow it. */
  get stated() {
    return this.isOwn ? this.#own : this.#edited;
  }

  type(name, typed) {
    this.#given.add(name);
    this.cramped = false;
    super.type(name, typed);
  }

  set(changes, how) {
    for (const name of Object.keys(changes)) this.#given.add(name);
    const spot = "yardline_100" in changes ? { yardline_100: clamp(changes.yardline_100, ...this.room()) } : {};
    this.cramped = spot.yardline_100 !== changes.yardline_100;
    super.set({ ...changes, ...spot }, how);
  }
}
