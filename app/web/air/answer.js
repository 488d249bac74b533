// Asks the service for what a graphic needs beyond the game's stream.

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Fails with the service's own reason, or once `patience` milliseconds have passed. */
export async function fetchAnswer(address, key, patience) {
  const request = new AbortController();
  const deadline = setTimeout(() => request.abort(), patience);
  try {
    const response = await fetch(address, { headers: key ? { "X-API-Key": key } : {}, signal: request.signal, cache: "no-store" });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${answer.error.field}: ${answer.error.message}`);
    return answer;
  } finally {
    clearTimeout(deadline);
  }
}
