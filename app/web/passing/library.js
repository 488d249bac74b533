// The plays to choose from: the made-up example, or those that the service reads from the user's files.

import { html, replace, showNotices, showProblem } from "../dom.js";
import { latest, requestJson } from "../service.js";

const PAGE = 25;

/** Calls `open(play)` whenever one is chosen. */
export function library(view, open) {
  const [list, more, input] = ["#plays", "#more-plays", "#tracking-files"].map((id) => view.querySelector(id));
  let plays = [];
  let upload = null;

  async function read(files, offset) {
    if (!files) {
      const { play } = await requestJson("static/whole_play.json");
      return { plays: [{ label: play.description, play }], total: 1, skipped: [], warnings: [] };
    }
    const form = new FormData();
    for (const file of files) form.append("files", file);
    return requestJson("tracking/plays", { offset, limit: PAGE }, form);
  }

  function show(page, files, offset) {
    const skipped = [...(offset ? upload.skipped : []), ...page.skipped.map(({ play, reason }) => `${play}: ${reason}`)];
    upload = { files, skipped, next: offset + PAGE };
    more.hidden = upload.next >= page.total; // The button stands for the service's warning about offsets.
    showNotices(view.querySelector("#file-notice"), page.warnings.filter((warning) => !warning.includes("offset=")), skipped);
    if (!page.plays.length) throw new Error(`No play could be read. ${skipped[0] ?? ""}`);
    plays = [...(offset ? plays : []), ...page.plays];
    replace(list, plays.map(({ label }) => html("option", {}, label)));
    list.selectedIndex = plays.length - page.plays.length;
    list.onchange();
  }

  const load = latest(view, read, show, (error) => showProblem(view, error));
  list.onchange = () => open(plays[list.selectedIndex].play);
  more.onclick = () => load(upload.files, upload.next);
  input.onchange = () => {
    if (input.files.length) load([...input.files], 0);
    input.value = "";
  };
  load(null, 0);
}
