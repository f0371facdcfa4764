"""The terms on which a table asks to join the floor's meters."""

from decimal import Decimal

from controller.daemon.config import TableConfig
from controller.floor.messages import Offer, Terms
from controller.games.game import Game
from controller.odds.progressives import break_even, house_edge_at, share_chances
from controller.odds.side_bets import odds_as_dealt
from controller.poker.money import percent_text


def offers(game: Game, keys: TableConfig) -> list[Offer]:
    return [
        Offer(
            wager=wager,
            meter=meter.linked,
            terms=terms_of(game, wager),
            break_even=None if keys.test or wager in keys.favours_player else _limit(game, wager),
        )
        for wager, meter in game.progressives.items()
        if meter.linked
    ]


def terms_of(game: Game, wager: str) -> Terms:
    chances = share_chances(game, wager).items()
    return Terms(
        stake=game.currency.text(game.wagers[wager].stake or 0),
        currency=game.currency,
        shares={percent_text(part): str(chance) for part, chance in chances},
    )


def _limit(game: Game, wager: str) -> Decimal | None:
    """The largest seed that doesn't favour the player."""
    nearest = break_even(game, wager, odds_as_dealt(game, wager))
    if nearest is not None and house_edge_at(game, wager, nearest) < 0:
        return nearest - Decimal(game.currency.text(1))
    return nearest
