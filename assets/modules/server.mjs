// Asking Python. A refusal carries words for the user; any other failure means a lost server.
export class Refusal extends Error {
  constructor({ error, gone }) {
    super(error);
    this.gone = gone;
  }
}

const TIME_OUT_MS = 120_000;

export function accepted(reply) {
  if (reply.error) throw new Refusal(reply);
  return reply;
}

const post = (route, question, signal) =>
  fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(question),
    signal,
  });

export async function ask(route, question) {
  const response = await post(route, question, AbortSignal.timeout(TIME_OUT_MS));
  return accepted(await response.json());
}

export async function fetchFile(route, question) {
  const response = await post(route, question);
  if (response.headers.get("Content-Type") === "application/json") accepted(await response.json());
  if (!response.ok) throw new Error(response.statusText);
  return response.blob();
}
