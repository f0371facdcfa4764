// Who is signed in on this screen.

import { api, Refused } from "./api.js";
import { askNumber } from "./pads.js";
import { toast } from "./sheet.js";
import { PADS } from "./words.js";

export const dealer = {
  get token() {
    return sessionStorage.getItem("token");
  },
  set token(token) {
    if (token) sessionStorage.setItem("token", token);
    else sessionStorage.removeItem("token");
  },
};

export async function signIn(role) {
  for (;;) {
    const id = await askNumber(PADS.id(role));
    const pin = await askNumber(PADS.pin(role), { secret: true });
    try {
      return (await api("sign-in", { body: { id, pin, role } })).token;
    } catch (error) {
      if (error.status !== 401) throw error;
      toast(error.message);
    }
  }
}

/** Call the API as the dealer, who is asked to sign in if this screen isn't. */
export async function asDealer(path, body) {
  dealer.token ??= await signIn("dealer");
  try {
    return await api(path, { body, token: dealer.token });
  } catch (error) {
    if (!(error instanceof Refused && error.status === 401)) throw error;
    dealer.token = null;
    return asDealer(path, body);
  }
}

export const command = (body) => asDealer("command", body);
