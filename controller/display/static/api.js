import { local, reworded } from "./notation.js";
import { SCREEN } from "./words.js";

export class Refused extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Its status is 0: the request may have been carried out, or not. */
const unanswered = (why) => () => Promise.reject(new Refused(why, 0));

/** A GET, or a POST if there is a body. With `asSent`, the locale leaves the answer alone. */
export async function api(path, { body, token = "", asSent = false, signal } = {}) {
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    signal,
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
    body: body && JSON.stringify(body),
  }).catch(unanswered(SCREEN.noConnection));
  const answer = await response.json().catch(unanswered(SCREEN.noAnswer));
  // Only the table's refusals are rewritten. Advice on how to type an amount is the same everywhere.
  if (!response.ok) throw new Refused(response.status === 409 ? local(answer.error) : answer.error, response.status);
  return asSent ? answer : reworded(answer);
}
