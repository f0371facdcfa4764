"""From a house's side bets to wagers on a game's felt."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from controller.errors import BadInput, counted
from controller.files.schema import BadKey, under
from controller.games.layout import BEATEN, Role, Source, Wager
from controller.games.side_bets import SideBet
from controller.poker.hands import Ranking, ranking_for
from controller.poker.lines import spelled_out

if TYPE_CHECKING:
    from controller.games.game import Game

_KEYWORDS = ("main", "seat", "unused")  # where wagers are listed, each of these means another thing


def side_wagers(game: "Game", main: list[Wager]) -> Iterator[Wager]:
    names = {*_KEYWORDS, *(wager.name for wager in main), *(award.name for award in game.awards)}
    labels = {each.label.lower() for each in main}
    for name, bet in game.rules.side_bets.items():
        if bet is None:
            continue
        with under("side_bets", name):
            if name in names or name.endswith("_envy"):
                raise BadInput("is a name that the game uses already: choose another")
            wager = _wager(game, name, bet)
            if wager.label.lower() in labels:
                raise BadKey(("label",), f"another wager is called {wager.label}: change one")
        labels.add(wager.label.lower())
        yield wager


def _wager(game: "Game", name: str, bet: SideBet) -> Wager:
    with under("cards"):
        ranking = _ranking(game, bet.cards)
    with under("stake"):
        stake = None if bet.stake is None else game.currency.minor(bet.stake)
    with under("meter", "seed"):
        game.currency.minor(bet.meter.seed or 0 if bet.meter else 0)
    usually_stays = game.rules.side_bets_on_fold or bet.meter is not None
    return Wager(
        name,
        bet.label or spelled_out(name),
        Role.SIDE,
        short=bet.short or "",
        cards=bet.cards,
        ranking=ranking,
        alone=bet.alone,
        stays_on_fold=bet.on_fold == "stays" if bet.on_fold else usually_stays,
        stake=stake,
        progressive=bet.meter is not None,
    )


def _ranking(game: "Game", cards: tuple[Source, ...]) -> Ranking:
    if BEATEN in cards:
        if len(cards) > 1:
            raise BadInput("beaten is a whole hand: list nothing beside it")
        if not game.dealer_plays:
            raise BadInput(f"no hand is beaten in {game.title}, where the dealer has none")
        return game.ranking
    for i, source in enumerate(cards):
        if not game.places_of((source,)):
            raise BadKey((i,), f"{game.title} has no such cards")
    places = game.places_of(cards)
    if len(set(places)) < len(places):
        raise BadInput("lists some cards twice: keep the larger set")
    if ranking := ranking_for(len(places)):
        return ranking
    raise BadInput(
        f"is {counted(len(places), 'card')}: a side bet judges two, three, or five or more"
    )
