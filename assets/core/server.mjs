// Asking Python. A refusal carries words for the user; any other failure means a lost server.
export class Refusal extends Error {
  constructor({ error, gone = false }) {
    super(error);
    this.gone = gone;
  }
}

// A room has a new key each time that it starts, and answers 403 to the old one.
export class LockedOut extends Refusal {
  constructor() {
    super({
      error: "This room has restarted. Scan the new code, or open the new link, to carry on.",
    });
  }
}

const TIME_OUT_MS = 120_000;
const BRIEF_MS = 5000;

export function checkAdmitted({ status }) {
  if (status === 403) throw new LockedOut();
}

export function accepted(reply) {
  if (reply.error) throw new Refusal(reply);
  return reply;
}

async function post(route, question, signal) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(question),
    signal,
  });
  checkAdmitted(response);
  return response;
}

export async function ask(route, question) {
  try {
    const response = await post(route, question, AbortSignal.timeout(TIME_OUT_MS));
    return accepted(await response.json());
  } catch (error) {
    if (error.gone || error instanceof LockedOut) document.dispatchEvent(new Event("restarted"));
    throw error;
  }
}

// For small requests that are repeated. Gives null where the server has nothing to say.
export async function askBriefly(route, question = {}) {
  const response = await post(route, question, AbortSignal.timeout(BRIEF_MS));
  return response.status === 204 ? null : accepted(await response.json());
}

export async function fetchFile(route, question) {
  const response = await post(route, question);
  if (response.headers.get("Content-Type") === "application/json") accepted(await response.json());
  if (!response.ok) throw new Error(response.statusText);
  return response.blob();
}
