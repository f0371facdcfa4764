// The Paytables sheet: what the table's sign says, for a dealer who is asked.

import { h } from "./dom.js";
import { meterOf, tagsOf } from "./felt.js";
import { ask, request } from "./sheet.js";
import { DEALER, limitsOf, odds, priced } from "./words.js";

export async function paytables(view) {
  const [rules, tags] = [await request("rules"), tagsOf(view)];
  const limits = view.wagers
    .filter(({ name, stake }) => stake || rules.limits[name]?.some(Boolean))
    .map((wager) => `${tags[wager.name]} ${limitsOf(view, wager, rules.limits[wager.name])}`);
  const terms = [
    rules.qualifier && DEALER.qualifier(rules.qualifier),
    ...limits,
    rules.max_payout && DEALER.maxPayout(priced(view, rules.max_payout)),
    rules.max_table_payout && DEALER.maxTablePayout(priced(view, rules.max_table_payout)),
  ];
  const tables = () => rules.paytables.map((each) => paytable(view, each, tags[each.wager]));
  await ask(view.title, () => [h(".paytables.fit", tables()), h("p.terms.fit", terms.filter(Boolean).join("  ·  "))]);
}

function paytable(view, { wager, label, lines, judged_on, envy }, tag) {
  const row = (line, pays) => h("tr", h("th", line), h("td", pays));
  const meter = meterOf(view, wager)?.amount;
  return h(
    "table",
    h("caption", label, !label.includes(tag) && ` (${tag})`, h("small", judged_on), meter && h("small.amount", priced(view, meter))),
    lines.map(([line, pays]) => row(line, odds(pays))),
    envy?.length > 0 && [h("tr", h("th.envy", { colspan: 2 }, DEALER.envy)), envy.map(([line, amount]) => row(line, priced(view, amount)))],
  );
}
