// Keeps a game's review up with its scoreboard, one request at a time.

import { fetchAnswer, pause } from "./answer.js";

const GRACE_MS = 3000; // The last review may outlast a play this long, so that a chart does not blink at each one.
const ANSWER_MS = 15000;
const RETRY_MS = 2000;

/**
 * Returns the function that is told each state of the game, or null while none is wanted. `show(game, review)` gets
 * a review that was asked for after that state came. `withhold(reason)` is called when the last one is too old.
 */
export function reviews(address, key, show, withhold) {
  let wanted = null;
  let grace = null;
  let fetching = false;

  function endGrace() {
    clearTimeout(grace);
    grace = null;
  }

  function startGrace() {
    grace = grace || setTimeout(() => withhold("The review is late."), GRACE_MS);
  }

  async function catchUp() {
    fetching = true;
    for (let shown = null; wanted && wanted !== shown; ) {
      const game = wanted;
      try {
        const { game: review } = await fetchAnswer(address, key, ANSWER_MS);
        if (!wanted || wanted.turn !== game.turn) continue;
        endGrace();
        if (wanted !== game) startGrace();
        show(game.state, review);
        shown = game;
      } catch (failure) {
        if (wanted) withhold(failure.message);
        await pause(RETRY_MS);
      }
    }
    fetching = false;
  }

  return (state) => {
    if (state && wanted && state.revision === wanted.state.revision) return;
    // A turn is an unbroken spell of being wanted. In one, an overtaken review is still newer than what is on air.
    wanted = state && { state, turn: wanted ? wanted.turn : {} };
    if (wanted) startGrace();
    else endGrace();
    if (!fetching) catchUp();
  };
}
