// Requests to the service. The API key comes from the page's own address.

const apiKey = new URLSearchParams(location.search).get("api_key");
const BUSY_TRIES = 10;

/** A link to `path` that carries the API key. */
export function link(path, fields) {
  return `${path}?${new URLSearchParams(apiKey ? { ...fields, api_key: apiKey } : fields)}`;
}

async function refusal(response) {
  if (response.status === 401) return "This service needs its key: add api_key=... to the page's address.";
  const { error } = await response.json().catch(() => ({}));
  if (!error) return `The service answered ${response.status}.`;
  return error.field ? `${error.field}: ${error.message}` : error.message;
}

/** GET, or POST if there is a `body`. Waits out a full queue, and throws an Error that a user can read. */
export async function request(path, query = {}, body = undefined, type = undefined) {
  const headers = { ...(apiKey && { "X-API-Key": apiKey }), ...(type && { "Content-Type": type }) };
  const options = { method: body ? "POST" : "GET", headers, body };
  for (let tries = 1; ; tries++) {
    const response = await fetch(`${path}?${new URLSearchParams(query)}`, options).catch(() => {
      throw new Error("The service cannot be reached.");
    });
    if (response.ok) return response;
    if (response.status !== 503 || tries === BUSY_TRIES) throw new Error(await refusal(response));
    await new Promise((resolve) => setTimeout(resolve, 1000 * (Number(response.headers.get("Retry-After")) || 1)));
  }
}

export async function requestJson(...details) {
  return (await request(...details)).json();
}

/**
 * A function that asks again, with one request in flight at most: those made meanwhile become one.
 * So a drag shows answers as fast as they come, and the last one shown is always for the last input.
 * `busy` is marked as such until then.
 */
export function latest(busy, ask, show, fail) {
  let running = false;
  let waiting = null;
  return async (...input) => {
    waiting = input;
    if (running) return;
    busy.ariaBusy = running = true;
    while (waiting) {
      const current = waiting;
      waiting = null;
      try {
        show(await ask(...current), ...current);
      } catch (error) {
        fail(error);
      }
    }
    busy.ariaBusy = running = false;
  };
}
