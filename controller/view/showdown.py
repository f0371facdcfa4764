"""What the public view gains at the showdown: the cards' faces, the hands and the results."""

from controller.games.layout import BOARD
from controller.games.showing import Showing
from controller.games.summary import dealer_summary, hand_summary, result_summary
from controller.poker.announce import call_lines
from controller.table.holds import clashing_cards, dealer_can_mend, holds, holds_only_the_close
from controller.table.state import Table
from controller.view.payouts import result_view
from controller.view.shapes import View


def add_showdown(table: Table, view: View) -> None:
    round, game, currency = table.round, table.game, table.setup.currency
    showdown, house = round.showdown, Showing(round.cards)
    # A foul or miscounted hand is shown as it lies, and not called.
    ranked = not clashing_cards(round) and (bool(showdown.results) or not view["held"])
    view["dealer"] = {**view["dealer"], **dealer_summary(game, house, ranked=ranked)}
    view["board"]["cards"] = house.faces(house.places(BOARD))
    view["unread"] = [str(place) for place in showdown.unread]
    confirming = {
        hold.seat
        for hold in holds(table)
        if holds_only_the_close(hold) and not dealer_can_mend([hold])
    }
    for order, number in enumerate(reversed(round.bets.playing), 1):
        showing = round.showing(number)
        summary = hand_summary(game, showing, ranked=ranked)
        seat = view["seats"][number - 1] = {
            **view["seats"][number - 1],
            **summary,
            "call_lines": call_lines(game.seat_hand(showing)) if summary["hand"] else [],
            "as_dealt": showing.faces(showing.places(number)),
            "order": order,
            "needs_discard": showdown.questions.get(number) == "discard",
        }
        if showdown.questions.get(number) == "stake":
            seat["needs_stake"] = True
        if result := showdown.results.get(number):
            seat["result"] = shown = result_view(
                game,
                result_summary(result, currency),
                corrected=number in showdown.corrected,
                call_supervisor=number in confirming,
            )
            verdicts = {n: each.verdict for n, each in {**result.wagers, **result.awards}.items()}
            if lines := {name: each.line for name, each in verdicts.items() if each.line}:
                shown["lines"] = lines
