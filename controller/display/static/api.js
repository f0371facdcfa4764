import { local, parse } from "./notation.js";
import { SCREEN } from "./words.js";

export class Refused extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** A GET, or a POST if there is a body. `read` parses the answer. */
export async function api(path, { body, token = "", read = parse } = {}) {
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Refused(SCREEN.noConnection, 0);
  });
  const answer = read(await response.text());
  // Only the table's refusals are rewritten. Advice on how to type an amount is the same everywhere.
  if (!response.ok) throw new Refused(response.status === 409 ? local(answer.error) : answer.error, response.status);
  return answer;
}
