"""A paytable's terms in a player's words: the cards that it is judged on, and when it pays."""

from collections.abc import Iterator

from controller.errors import listed
from controller.games.game import Game
from controller.games.layout import BEATEN, Award, Role, Source, Wager
from controller.view import posted_words as words


def judged_on(game: Game, paid: Wager | Award) -> str:
    many = BEATEN not in paid.cards and len(game.judged_places(paid)) > 5
    sources = paid.cards or ("seat", "board")
    cards = listed(_cards(game, source, alone=len(sources) == 1) for source in sources)
    opening = (words.ON_BEST_FIVE if many else words.ON).format(cards=cards)
    return " ".join([opening, *_terms(game, paid)])


def _cards(game: Game, source: Source, *, alone: bool) -> str:
    board = words.WHOLE_BOARD if alone else words.BOARD
    phrase = {
        "seat": words.OWN_BEFORE_EXCHANGE if game.fee else words.OWN,
        "final": words.OWN_AFTER_EXCHANGE if game.fee else words.OWN,
        "flop": words.FLOP if game.board_size > 3 else board,
        "board": board,
        "dealer": words.DEALER_S,
        "up_card": words.UP_CARD,
        "beaten": words.BEATEN,
    }[source]
    count = len(game.places_of((source,)))
    return phrase.format(count=words.NUMBERS.get(count, count))


def _terms(game: Game, paid: Wager | Award) -> Iterator[str]:
    if isinstance(paid, Award):
        yield words.AWARDED.format(wager=game.labels[paid.on])
    elif paid.role is Role.SIDE:
        if BEATEN in paid.cards:
            yield words.TIE_LOSES
        yield words.FOLD_STAYS if game.survives_fold(paid.name) else words.FOLD_LOSES
        if paid.alone:
            yield words.ALONE
    elif game.dealer_plays:
        yield words.MUST_BEAT_DEALER
        hands = paid.ranking.possible(len(game.judged_places(paid))) if paid.ranking else ()
        if not all(map(game.tables[paid.name].row, hands)):
            yield words.OTHER_WINS_PUSH
    else:
        if any(other.paytable == paid.name for other in game.wagers.values()):
            yield words.PAYS_EVERY_BET
        yield words.FOLD_LOSES
