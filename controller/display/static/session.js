// Who is signed in on this screen.

import { api } from "./api.js";
import { askNumber } from "./pads.js";
import { dismiss, giveUp, live, request } from "./sheet.js";
import { warn } from "./toast.js";
import { DEALER, PADS, SUPERVISOR } from "./words.js";

export const dealer = {
  get token() {
    return sessionStorage.getItem("token");
  },
  set token(token) {
    if (token) sessionStorage.setItem("token", token);
    else sessionStorage.removeItem("token");
  },
};

/** In a round, nobody may take the table from the dealer who has it. */
export const keepsTable = (view) => (view.step === "betting" ? null : view.dealt_by?.id);

export async function signIn(role) {
  for (;;) {
    const id = await askNumber(PADS.id(role));
    if (role === "dealer" && (keepsTable(live.view) ?? id) !== id) {
      warn(DEALER.handOverLater);
      continue;
    }
    const pin = await askNumber(PADS.pin(role), { secret: true });
    try {
      return await request("sign-in", { body: { id, pin, role } });
    } catch (error) {
      if (error.status !== 401) throw error;
      warn(error.message);
    }
  }
}

/** Call the API as the dealer, who is asked to sign in if this screen isn't. */
export async function asDealer(path, body) {
  dealer.token ??= (await signIn("dealer")).token;
  try {
    return await request(path, { body, token: dealer.token });
  } catch (error) {
    if (error.status !== 401) throw error;
    dealer.token = null;
    return asDealer(path, body);
  }
}

export const command = (body) => asDealer("command", body);

/**
 * Sign a supervisor in for as long as `work(call, supervisor)` takes. Only a touch keeps the session alive, so
 * a sheet that was left open closes, though it goes on asking the daemon for previews.
 */
export async function asSupervisor(work) {
  const { token, idle_seconds, id, name } = await signIn("supervisor");
  const listening = new AbortController();
  const call = (path, body) =>
    request(path, { body, token }).catch((error) => {
      if (error.status !== 401 || listening.signal.aborted) throw error;
      return giveUp(SUPERVISOR.signedOut);
    });
  let timer;
  const touched = () => {
    clearTimeout(timer);
    timer = setTimeout(dismiss, idle_seconds * 1000, SUPERVISOR.timedOut);
    call("session").catch(() => {});
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, touched, { signal: listening.signal });
  touched();
  try {
    return await work(call, { id, name });
  } finally {
    listening.abort();
    clearTimeout(timer);
    api("sign-out", { token, body: {} }).catch(() => {});
  }
}
