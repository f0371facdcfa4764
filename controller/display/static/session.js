// Who is signed in on this screen.

import { api } from "./api.js";
import { askNumber, button, numberPad } from "./pads.js";
import { ask, dismiss, frame, giveUp, live, request } from "./sheet.js";
import { tell, warn } from "./toast.js";
import { DEALER, PADS, PINS, SUPERVISOR } from "./words.js";

const [DENIED, ONE_TIME_PIN, BUSY] = [401, 428, 429];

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

/** Gives what `attempt` does, or else null, once it has said why an id and PIN weren't taken. */
async function unlessDenied(attempt) {
  try {
    return await attempt();
  } catch (error) {
    if (![DENIED, BUSY].includes(error.status)) throw error;
    warn(error.message);
    return null;
  }
}

/** A session, or null. The owner of a one-time PIN chooses their own first. */
export const tryPin = (id, pin, role) =>
  unlessDenied(async () => {
    const withPin = (pin) => request("sign-in", { body: { id, pin, role } });
    try {
      return await withPin(pin);
    } catch (error) {
      if (error.status !== ONE_TIME_PIN) throw error;
      const session = await withPin(await choosePin(id, pin, PINS.first));
      tell(PINS.chosen);
      return session;
    }
  });

export async function signIn(role) {
  for (;;) {
    const id = await ask(PADS.id(role), (answer) => numberPad(answer, { spare: button(PINS.change, () => answer(null), { is: { wordy: true } }) }));
    if (id === null) await changePin();
    else if (role === "dealer" && (keepsTable(live.view) ?? id) !== id) warn(DEALER.handOverLater);
    else {
      const session = await tryPin(id, await askNumber(PADS.pin(role), { secret: true }), role);
      if (session) return session;
    }
  }
}

/** It ends the task. That a PIN has changed ends its owner's sessions, so this screen's dealer gets a new one. */
export async function changePin(known) {
  frame({ caption: PINS.change });
  for (;;) {
    const id = known ?? (await askNumber(PINS.id));
    const old = await askNumber(PINS.present, { secret: true });
    const wasDealing = dealer.token && live.view.dealt_by?.id === id;
    const pin = await unlessDenied(() => choosePin(id, old, PINS.fresh));
    if (!pin) continue;
    if (wasDealing) dealer.token = (await tryPin(id, pin, "dealer"))?.token;
    tell(PINS.changed);
    return giveUp("");
  }
}

async function choosePin(id, old, title) {
  for (;;) {
    const pin = await askNumber(title, { secret: true, hint: PINS.hint, most: 12 });
    if (!/^\d{4,12}$/.test(pin)) warn(PINS.length);
    else if (pin === old) warn(PINS.same);
    else if (pin !== (await askNumber(PINS.again, { secret: true, most: 12 }))) warn(PINS.differ);
    else return request("pin", { body: { id, pin: old, new_pin: pin } }).then(() => pin);
  }
}

/** Call the API as the dealer, who is asked to sign in if this screen isn't. */
export async function asDealer(path, body) {
  dealer.token ??= (await signIn("dealer")).token;
  try {
    return await request(path, { body, token: dealer.token });
  } catch (error) {
    if (error.status !== DENIED) throw error;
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
      if (error.status !== DENIED || listening.signal.aborted) throw error;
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
