// The passing view: plays or scrubs a play, and scores it again whenever its situation changes or a defender is moved.

import { nearest } from "../dom.js";
import { showNotices, showProblem } from "../notices.js";
import { onResize } from "../plot.js";
import { inCoachWords } from "../sideline/fields.js";
import { drawCurves } from "./curves.js";
import { Field } from "./field.js";
import { library } from "./library.js";
import { framesOf, receiversOf, sameTime, shifted } from "./play.js";
import { RANKINGS, scaleOf, whyNoValues } from "./rankings.js";
import { showAccount, showBests, showReceivers } from "./receivers.js";
import { scoreboard } from "./scoreboard.js";
import { scoring } from "./scoring.js";
import { PlaySituation } from "./situation.js";
import { inSituation, room } from "./spot.js";

const PLAYBACK_SPEED = 0.6; // Of real time, at which the figures can still be read.

export function start(view) {
  view.append(view.querySelector("template").content);
  const [scrubber, run, reset, curves] = ["#scrubber", "#run", "#reset", "#curves svg"].map((id) => view.querySelector(id));
  const [stage, problem, rankings] = ["#stage", "#play-problem", "#rankings"].map((id) => view.querySelector(id));
  let loaded = null; // The play as it came.
  let base = null; // That play in the situation on screen.
  let play = null; // And with its defenders moved.
  let moves = new Map(); // Each dragged defender's [dx, dy].
  let situationKey = null;
  let chosen = RANKINGS.value;
  let scene = null;
  let animation = null;

  const situation = new PlaySituation(changeSituation, () => room({ ...play, frames: [...base.frames, ...play.frames] })); // Reset must fit too.
  const card = scoreboard(view.querySelector("#play-situation"), situation);
  const question = scoring({ holder: stage, box: problem, situation, show: showAnswer, blame: card.blame });
  const field = new Field(view.querySelector("#play svg"), (id) => {
    const [x, y] = moves.get(id) ?? [0, 0];
    pause();
    return (dx, dy) => play && (dx || dy) && move(new Map(moves).set(id, [x + dx, y + dy]));
  });

  function draw() {
    if (!play) return;
    const frame = framesOf(play)[scrubber.value];
    const thrown = frame.time > (play.throw_time ?? Infinity) && !sameTime(frame.time, play.throw_time);
    const now = { ...scene, time: frame.time, target: play.target };
    field.draw(play, frame, scene.receivers);
    showReceivers(view.querySelector("#receivers"), now);
    drawCurves(curves, now);
    view.querySelector("#moment").textContent = thrown ? "At the throw" : "If he threw now";
    view.querySelector("#play-time").value = `${frame.time.toFixed(1)} s`;
  }

  function seek(time) {
    const frames = framesOf(play);
    scrubber.value = frames.indexOf(nearest(frames, (frame) => Math.abs(frame.time - time)));
    draw();
  }

  function pause() {
    animation = cancelAnimationFrame(animation);
    run.textContent = "Play";
  }

  function resume() {
    const frames = framesOf(play);
    const from = frames[scrubber.value === scrubber.max ? 0 : scrubber.value].time;
    const began = performance.now();
    const advance = () => {
      seek(from + (PLAYBACK_SPEED * (performance.now() - began)) / 1000);
      if (scrubber.value === scrubber.max) pause();
      else animation = requestAnimationFrame(advance);
    };
    run.textContent = "Pause";
    advance();
  }

  /** Shows the answer under the chosen ranking, or by catchability if it has no values. */
  function rank() {
    const { answer, receivers, before } = scene;
    const noValues = answer && whyNoValues(answer);
    const ranking = noValues ? RANKINGS.catch : chosen;
    scene = { ...scene, ranking, scale: scaleOf(ranking, [...receivers, ...before]) };
    for (const button of rankings.elements) {
      button.setAttribute("aria-pressed", RANKINGS[button.value] === ranking);
      button.disabled = Boolean(noValues) && RANKINGS[button.value] !== ranking;
    }
    view.querySelector("#measure").textContent = ranking.measure;
    view.querySelector("#curves h2 span").textContent = ranking.measure;
    showNotices(view.querySelector("#play-notice"), [noValues, ...(answer?.warnings ?? []).map(inCoachWords)].filter(Boolean));
    showBests(view.querySelector("#bests"), scene, (time) => (pause(), seek(time)));
    draw();
  }

  /** Shows the service's answer, or with none takes every figure away. */
  function showAnswer(answer, baseAnswer) {
    scene = { answer, receivers: answer ? receiversOf(answer) : [], before: baseAnswer === answer ? [] : receiversOf(baseAnswer) };
    stage.classList.remove("outdated");
    card.showAssumed(answer);
    rank();
  }

  function move(defenders, how) {
    moves = defenders;
    play = [...moves].reduce((moved, [id, [dx, dy]]) => shifted(moved, id, dx, dy), base);
    reset.disabled = !moves.size;
    question.ask({ play, base }, how);
    draw();
  }

  function changeSituation({ typing }) {
    card.show(loaded.situation.yardline_100);
    if (situation.key === situationKey) return;
    situationKey = situation.key;
    const hurried = question.busy; // A held dial waits for a pause, as typing does.
    question.withdraw();
    stage.classList.add("outdated");
    card.blame([]);
    showProblem(problem, null);
    base = inSituation(loaded, situation.stated);
    field.frame(base);
    move(moves, { typing: typing || hurried });
  }

  library(view, (entry) => {
    pause();
    question.withdraw();
    [loaded, play, moves, situationKey] = [entry?.play, null, new Map(), null];
    showAnswer(null, null);
    showProblem(problem, null);
    showAccount(view.querySelector("#account"), entry);
    const frames = entry ? framesOf(loaded) : [];
    stage.hidden = !frames.length;
    if (stage.hidden) return entry && showProblem(problem, new Error("This play has no frame after the snap."));
    scrubber.max = frames.length - 1;
    situation.openPlay(loaded.situation);
    return seek(loaded.throw_time ?? frames.at(-1).time);
  });
  for (const button of rankings.elements) button.onclick = () => scene && ((chosen = RANKINGS[button.value]), rank());
  scrubber.oninput = () => (pause(), draw());
  run.onclick = () => play && (animation ? pause() : resume());
  reset.onclick = () => move(new Map());
  for (const picture of [curves, field.picture]) onResize(picture, draw);
}
