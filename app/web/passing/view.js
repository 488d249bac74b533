// The passing view: plays or scrubs a play, and scores it again whenever a defender is moved.

import { nearest, showNotices, showProblem } from "../dom.js";
import { onResize } from "../plot.js";
import { latest, requestJson } from "../service.js";
import { drawCurves } from "./curves.js";
import { Field } from "./field.js";
import { library } from "./library.js";
import { framesOf, receiversOf, sameTime, shifted } from "./play.js";
import { showBests, showReceivers } from "./receivers.js";

const PLAYBACK_SPEED = 0.6; // Of real time, at which the figures can still be read.

export function start(view) {
  const [scrubber, run, reset, curves] = ["#scrubber", "#run", "#reset", "#curves svg"].map((id) => view.querySelector(id));
  let original = null; // The play as it was loaded, and its receivers once it is scored.
  let play = null;
  let receivers = [];
  let animation = null;

  const field = new Field(view.querySelector("#play svg"), (id) => {
    const grabbed = play;
    pause();
    return (dx, dy) => (dx || dy) && change(shifted(grabbed, id, dx, dy));
  });

  function draw() {
    if (!play) return;
    const frame = framesOf(play)[scrubber.value];
    const before = play === original.play ? [] : original.receivers;
    const thrown = frame.time > (play.throw_time ?? Infinity) && !sameTime(frame.time, play.throw_time);
    field.draw(play, frame, receivers);
    drawCurves(curves, receivers, before, frame.time);
    showReceivers(view.querySelector("#receivers ol"), receivers, before, frame.time, play.target);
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

  function scored(answer, asked, source) {
    if (source !== original) return;
    receivers = receiversOf(answer);
    if (asked === original.play) original.receivers = receivers;
    showProblem(view, null);
    showNotices(view.querySelector("#play-notice"), answer.warnings);
    showBests(view.querySelector("#bests"), answer, receivers, (time) => (pause(), seek(time)));
    draw();
  }

  function failed(error) {
    receivers = [];
    showProblem(view, error);
    draw();
  }

  const ask = (asked) => requestJson("ehcp", {}, JSON.stringify({ play: asked }), "application/json");
  const score = latest(view.querySelector("#receivers"), ask, scored, failed);

  function change(changed) {
    play = changed;
    reset.disabled = play === original.play;
    score(play, original);
    draw();
  }

  library(view, (chosen) => {
    if (!framesOf(chosen).length) return showProblem(view, new Error("This play has no frame after the snap."));
    pause();
    original = { play: chosen, receivers: (receivers = []) };
    view.querySelector("#bests").replaceChildren();
    field.frame(chosen);
    scrubber.max = framesOf(chosen).length - 1;
    change(chosen);
    seek(chosen.throw_time ?? framesOf(chosen).at(-1).time);
  });
  scrubber.oninput = () => (pause(), draw());
  run.onclick = () => play && (animation ? pause() : resume());
  reset.onclick = () => change(original.play);
  onResize(curves, draw);
}
