// Talking to the server.

export class ApiError extends Error {
  /** `status` is 0 where the server did not answer. */
  constructor(status, message, body = null) {
    super(message);
    Object.assign(this, { status, body });
  }

  /** Whether the same request may work in a moment. */
  get temporary() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }

  /** Whether the site itself said no. Without its answer, the request may have been carried out. */
  get refused() {
    return typeof this.body?.detail === "string" && this.status !== 500;
  }
}

const TIMEOUT_MS = 30_000;

export const isGuest = document.body.classList.contains("guest");
export const WAY_BACK_IN = isGuest
  ? "Reload the page, and your code will come along."
  : "Sign in again, and your changes will be back.";

export async function api(method, path, payload, { cache = "no-store" } = {}) {
  let response, text;
  try {
    response = await fetch(`/api${path}`, {
      method,
      // The cookie can change under an open page, which must then not act for someone else.
      headers: { "Content-Type": "application/json", "Paperkata-Owner": document.body.dataset.owner },
      body: payload && JSON.stringify(payload),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      cache,
    });
    text = await response.text();
  } catch {
    throw new ApiError(0, "The server cannot be reached. Check your connection, then try again.");
  }
  // A proxy in front of a stopped server answers in HTML.
  const body = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (response.ok && body) return body;
  const detail = typeof body?.detail === "string" ? body.detail : `The server answered ${response.status}.`;
  throw new ApiError(response.status, response.status === 401 ? `${detail} ${WAY_BACK_IN}` : detail, body);
}

/** Follows a run to its end, through lost connections. `onProgress` gets a sentence on where it stands. */
export async function follow(run, onProgress) {
  let lost = false;
  while (isGoing(run)) {
    if (!lost) onProgress(standing(run));
    try {
      run = await api("GET", `/runs/${run.id}?wait=${lost ? 0 : run.status === "queued" ? 1 : 10}`);
      lost = false;
    } catch (error) {
      if (!error.temporary) throw Object.assign(error, { message: `The result could not be fetched. ${error.message}` });
      if (!lost) onProgress("Connection lost. Your run is kept; trying again…");
      lost = true;
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
  return run;
}

/** The run once the search for its lines has ended; or nothing, if that is no longer `wanted`. */
export async function located(run, wanted) {
  for (let pause = 250; run?.locating; pause *= 1.4) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    run = wanted() ? await api("GET", `/runs/${run.id}`).catch(() => null) : null;
  }
  return wanted() ? run : null;
}

export const isGoing = (run) => run.status === "queued" || run.status === "running";

function standing({ status, position }) {
  if (status === "running") return "Still running…";
  return position ? `Queued, with ${position} ahead of you…` : "Queued: you are next…";
}
