// Wording for the controls, which must not wait for the service, and for answers that come without text.

export function percent(probability) {
  const rounded = Math.round(100 * probability);
  return rounded < 1 ? "<1%" : rounded > 99 ? ">99%" : `${rounded}%`;
}

/** Percentage points, as in "+6.1" and "-0.4". What rounds to nothing has no sign. */
export function signed(points) {
  const size = Math.abs(points).toFixed(1);
  return Number(size) ? `${points > 0 ? "+" : "-"}${size}` : size;
}

export const period = (qtr) => (qtr <= 4 ? `Q${qtr}` : qtr === 5 ? "OT" : `${qtr - 4}OT`);

export const score = (lead) => (lead ? `${lead > 0 ? "Up" : "Down"} ${Math.abs(lead)}` : "Tied");

export const ordinal = (down) => ["1st", "2nd", "3rd", "4th"][down - 1];

export const distance = (down, toGo, toGoal, inches) => `${ordinal(down)} & ${toGo === toGoal ? "Goal" : inches && toGo === 1 ? "Inches" : toGo}`;

export function spot(yardline) {
  if (yardline === 50) return "Midfield";
  return yardline > 50 ? `Own ${100 - yardline}` : `Opp ${yardline}`;
}

export function clock(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** Seconds from "2:09", or from "209" on a keypad with no colon. Undefined if it is no time in a quarter. */
export function readClock(text) {
  const found = /^(\d{0,2}?)[:.]?([0-5]\d)$|^(\d)$/.exec(text);
  const seconds = found ? 60 * Number(found[1] ?? 0) + Number(found[2] ?? found[3]) : Infinity;
  return seconds <= 900 ? seconds : undefined;
}
