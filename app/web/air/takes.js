// Fetches a game's play once for each take of the replay. Its numbers then hold for as long as it is on air.

import { fetchAnswer, pause } from "./answer.js";

const ANSWER_MS = 3000; // A take is short, so a request that hangs is soon made again.
const RETRY_MS = 500;
const LAG_MS = 50; // Another worker may be a moment behind the one that holds the stream.

const nameOf = ({ replay }) => `${replay.revision} ${replay.taken_at}`;

/**
 * Returns the function that is told each state of the game, or null while none is wanted. `show(game, answer)` is
 * called once for each take, and `settle(reason)` says whether what it drew may be on air.
 */
export function takes(address, key, show, settle) {
  let wanted = null;
  let shown = null;

  async function load(take, game) {
    settle("The play is on its way.");
    while (wanted === take) {
      try {
        const answer = await fetchAnswer(address, key, ANSWER_MS);
        if (wanted !== take) return;
        if (answer.play && answer.play.revision === game.replay.revision) {
          show(game, answer);
          shown = take.name;
          return;
        }
        if (!answer.play) settle(answer.warnings.join(" "));
        await pause(answer.play ? LAG_MS : RETRY_MS);
      } catch (failure) {
        if (wanted === take) settle(failure.message);
        await pause(RETRY_MS);
      }
    }
  }

  return (game) => {
    if (game && wanted && wanted.name === nameOf(game)) return;
    wanted = game && { name: nameOf(game) };
    if (wanted && wanted.name === shown) settle(""); // The line broke for a moment, which is no new take.
    else if (wanted) load(wanted, game);
  };
}
