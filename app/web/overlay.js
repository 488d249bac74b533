// Puts the service's call on air, and takes it off whenever it may be stale or wrong.
// A classic script in older syntax: CasparCG calls update() as soon as the page loads, in an old Chromium.
"use strict";

(function () {
  const PAGE_FIELDS = ["team", "position", "debug", "api_key", "_"];
  const POSITIONS = ["left", "center", "right"];
  const PATIENCE_MS = 300; // The last call may stay up this long, so that a ticking clock does not flicker.

  const graphic = document.getElementById("graphic");
  const address = Array.from(new URLSearchParams(location.search));
  const isPageField = (entry) => PAGE_FIELDS.includes(entry[0]);
  let newest = 0;
  let ready = false;
  let patience = null;
  let playing = !window.caspar; // CasparCG cues a template unseen, and then calls play().

  function showOrHide() {
    graphic.hidden = !(ready && playing);
    graphic.classList.remove("leaving");
  }

  function blank() {
    ready = false;
    showOrHide();
  }

  function report(message, debug) {
    const box = document.getElementById("debug");
    document.body.dataset.error = box.textContent = message;
    box.hidden = !(message && debug);
  }

  function fill(root, row) {
    root.querySelectorAll("[data-text]").forEach((node) => (node.textContent = row[node.dataset.text]));
  }

  function optionTile(row) {
    const tile = document.getElementById("option").content.firstElementChild.cloneNode(true);
    fill(tile, row);
    tile.classList.toggle("recommended", row.recommended);
    tile.querySelector("i i").style.width = `${100 * row.win_probability}%`;
    return tile;
  }

  function draw(rows, page) {
    const options = document.getElementById("options");
    options.textContent = "";
    fill(graphic, rows[0]);
    options.append(...rows.filter((row) => row.available).map(optionTile));
    document.getElementById("team").textContent = page.get("team") || "";
    graphic.dataset.option = rows[0].recommendation;
    graphic.dataset.position = page.get("position") || "center";
  }

  // CasparCG sends JSON, or <templateData><componentData id="qtr"><data id="text" value="4"/>...
  function entriesOf(data) {
    if (typeof data !== "string") return Object.entries(data);
    if (!data.trim().startsWith("<")) return Object.entries(JSON.parse(data));
    const xml = new DOMParser().parseFromString(data, "application/xml");
    if (xml.querySelector("parsererror")) throw new Error("data: is not valid XML");
    const parts = Array.from(xml.querySelectorAll("componentData > data"));
    return parts.map((part) => [part.parentNode.getAttribute("id"), part.getAttribute("value")]);
  }

  async function decide(entries, page) {
    if (!POSITIONS.includes(page.get("position") || "center")) {
      throw new Error(`position: should be one of ${POSITIONS.join(", ")}`);
    }
    const query = new URLSearchParams(entries.filter((entry) => !isPageField(entry) && entry[1] !== null));
    query.set("format", "rows");
    const headers = page.get("api_key") ? { "X-API-Key": page.get("api_key") } : {};
    const response = await fetch(`fourth-down-decision?${query}`, { headers, cache: "no-store" });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${answer.error.field}: ${answer.error.message}`);
    return answer;
  }

  async function show(readEntries) {
    const turn = ++newest;
    let page = new Map(address);
    patience = patience || setTimeout(blank, PATIENCE_MS);
    let error = "";
    try {
      const entries = readEntries();
      page = new Map(address.concat(entries).filter(isPageField));
      const rows = await decide(entries, page);
      if (turn === newest) draw(rows, page);
    } catch (failure) {
      error = failure.message;
    }
    if (turn !== newest) return;
    clearTimeout(patience);
    patience = null;
    ready = !error;
    showOrHide();
    report(error, page.get("debug") === "1");
  }

  window.update = (data) => show(() => entriesOf(data));
  window.next = () => {};
  window.play = () => {
    playing = true;
    showOrHide();
  };
  window.stop = () => {
    playing = false;
    graphic.classList.add("leaving");
  };

  if (!address.every(isPageField)) {
    playing = true;
    show(() => address);
  }
})();
