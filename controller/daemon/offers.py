"""The terms on which a table asks to join the floor's meters."""

from controller.daemon.config import TableConfig
from controller.floor.messages import Offer, Terms
from controller.games.game import Game
from controller.odds.progressives import highest_fair_meter, share_chances
from controller.poker.money import percent_text


def offers(game: Game, keys: TableConfig) -> list[Offer]:
    exempt = game.progressives if keys.test else keys.favours_player
    return [
        Offer(
            wager=wager,
            meter=meter.linked,
            terms=terms_of(game, wager),
            break_even=None if wager in exempt else highest_fair_meter(game, wager),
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
        exchange=sorted(game.wagers[wager].cards) if game.is_redrawn(wager) else [],
    )
