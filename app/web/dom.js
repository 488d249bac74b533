// Builds elements. Words only ever go in as text nodes, so a name can never become markup.

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  return replace(node, children);
}

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Children may be nested in arrays. Null, false and "" are left out. */
export function replace(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The one of `items` with the least `distance`. */
export const nearest = (items, distance) => items.reduce((a, b) => (distance(b) < distance(a) ? b : a));

/** A probability and its interval, on a scale that runs from `low` to `high`. */
export function gauge(estimate, lower, upper, low = 0, high = 1) {
  const at = (value) => (100 * (value - low)) / (high - low);
  return html("div", { class: "gauge" },
    html("i", { class: "range", style: `left: ${at(lower)}%; right: ${100 - at(upper)}%` }),
    html("i", { class: "point", style: `left: ${at(estimate)}%` }));
}

/** Shows a view's answers, or in their place what went wrong. */
export function showProblem(view, error) {
  const problem = view.querySelector(".problem");
  problem.textContent = error?.message ?? "";
  problem.hidden = !error;
  for (const answer of view.querySelectorAll(".answer")) answer.hidden = Boolean(error);
}

/** Warnings, and behind a fold the parts of a file that could not be read. */
export function showNotices(node, warnings, skipped = []) {
  const lines = (texts) => texts.map((text) => html("p", {}, text));
  const summary = html("summary", {}, `${skipped.length} could not be read`);
  replace(node, lines(warnings), skipped.length > 0 && html("details", {}, summary, lines(skipped)));
}

/** Where a pointer is, in a picture's own units. */
export function pointIn(picture, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
}

/** `grab(point)` returns the function that follows this drag's points, or nothing to let it go. */
export function onDrag(picture, grab) {
  picture.onpointerdown = (down) => {
    const move = down.isPrimary && down.button === 0 && grab(pointIn(picture, down));
    if (!move) return;
    picture.setPointerCapture(down.pointerId);
    picture.onpointermove = (event) => event.isPrimary && move(pointIn(picture, event));
    picture.onlostpointercapture = () => (picture.onpointermove = null);
    move(pointIn(picture, down));
  };
}
