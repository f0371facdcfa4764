// The last sheet of an entry in the table's day: what will be booked, the dealer's PIN, and Confirm.

import { SIGNING } from "./day-words.js";
import { h } from "./dom.js";
import { button, numberPad } from "./pads.js";
import { dealer, tryPin } from "./session.js";
import { ask, insist, live } from "./sheet.js";
import { warn } from "./toast.js";
import { PADS } from "./words.js";

const review = (title, shown, beside) => ask(title, (answer) => h(".two-panes.review", h(".pane", shown()), h(".pane", beside(answer))));

const confirm = (title, shown, signers) =>
  review(title, shown, (answer) => [
    signers.map(({ name }) => h("p.signed.fit", SIGNING.signed(name))),
    button(PADS.confirm, answer, { is: { primary: true, confirm: true } }),
  ]);

/** For what the supervisor signs alone. A refusal leaves the sheet up. */
export const book = ({ call, supervisor }, title, shown, command) =>
  insist(async () => {
    await confirm(title, shown, [supervisor]);
    await call("command", command);
  });

/** The daemon takes whoever is signed in to deal as the second of two people, so signing is signing in. */
export async function bookWithDealer({ call, supervisor }, title, shown, command) {
  let signer = null;
  await insist(async () => {
    for (;;) {
      signer ??= await sign(title, shown, supervisor);
      await confirm(title, shown, [supervisor, signer]);
      if ((await call("view")).dealt_by?.id === signer.id) return call("command", command);
      warn(SIGNING.signAgain(signer.name));
      signer = null;
    }
  });
}

async function sign(title, shown, supervisor) {
  const asked = (words, secret, more) =>
    review(title, shown, (answer) => [h(".signer", h("p.fit", words), more?.(answer)), numberPad(answer, { secret, means: words })]);
  const another = (answer) => button(SIGNING.another, () => answer(null));
  let { id, name } = live.view.dealt_by ?? {};
  for (;;) {
    if (!id || id === supervisor.id) {
      [id, name] = [await asked(SIGNING.id, false), null];
      if (id === supervisor.id) warn(SIGNING.twoPeople);
      continue;
    }
    const pin = await asked(SIGNING.pin(name, id), true, another);
    if (pin === null) {
      id = null;
      continue;
    }
    const session = await tryPin(id, pin, "dealer");
    if (!session) continue;
    dealer.token = session.token;
    return session;
  }
}
