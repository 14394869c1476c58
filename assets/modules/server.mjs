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

export async function ask(route, question) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(question),
    signal: AbortSignal.timeout(TIME_OUT_MS),
  });
  return accepted(await response.json());
}
