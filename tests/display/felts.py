"""Each game with four side bets at seven seats, and a round of it that pays as much as it can."""

from decimal import Decimal

from controller.games.layout import Decision, Role
from controller.poker.money import Currency
from tests.pit import HOLDEM, MISSISSIPPI, STUD, THREE_CARD, Pit

ANTES = dict(enumerate((25, 10, 100, 5, 50, 15, 25), 1))
TEN_LINES = {
    "royal_flush": 1000,
    "straight_flush": 200,
    "four_of_a_kind": 50,
    "full_house": 20,
    "flush": 15,
    "straight": 10,
    "three_of_a_kind": 4,
    "two_pair": "3:2",
    "pair J+": 1,
    "pair 2-T": "push",
}


def side_bets(*cards):
    """Three to go with a game's own. Two have the longest labels, which differ only at the end."""
    plain = {"cards": list(cards), "pays": TEN_LINES}
    return {
        "gold": {"label": "Lucky Millionaire Bonus Bet Gold", **plain},
        "ruby": {"label": "Lucky Millionaire Bonus Bet Ruby", **plain},
        "jackpot": {"from": "stud-progressive", "cards": list(cards)},
    }


# The side bets; the hands, the dealer's last; and the board. Seat 1 has a straight flush.
FULLEST = {
    MISSISSIPPI: (
        side_bets("seat", "board"),
        "8h 7h  Jc Js  Ah 2h  Qs Kd  9c 4d  Tc Td  3s 2c",
        "9h Th Jh",
    ),
    HOLDEM: (
        side_bets("seat", "flop") | {"pocket_aces_plus": "none"},
        "8h 7h  Jc Js  Ah 2h  Qs Kd  9c 4d  Tc Td  3s 2c  4s 6d",
        "9h Th Jh 4c 2d",
    ),
    STUD: (
        side_bets("seat"),
        "5s 6s 7s 8s 9s  9c 9d 4h 4s 2c  2d 6d 8d Jd Qd  Tc Td Ts 3c 8h  Qs Qc 7h 7d 3s "
        "Ah Kh Qh Jh 9h  2s 2h 6h 6c Js  As Kd 7c 5d 3h",
        "",
    ),
    THREE_CARD: (
        side_bets("seat", "dealer"),
        "7h 8h 9h  Jc Js Jd  Ah 2h 5h  Qs Kd Ac  9c 4d 2s  Tc Td 3c  3s 2c 6d  Th Jh Qd",
        "",
    ),
}


def fullest(game, *, presence=False, currency=None, **rules):
    rules = {"deal": "packets", "side_bets": FULLEST[game][0], **rules}
    return Pit(game, rules, presence=presence, currency=currency or Currency())


def play(pit, *, keyed=True):
    """Pauses in betting, at each decision and at the showdown. Seat 6 tokes, and seat 7 folds."""
    game = pit.table.game
    _, hands, board = FULLEST[game.name]

    def bet(seat, name, amount):
        toke = 5 * (seat == 6 and name in ("ante", "gold"))
        pit.chips(seat, **{name: amount + toke})
        if toke:
            pit.dealer("toke", seat=seat, spot=name, amount=toke)
        if pit.presence and keyed:
            pit.dealer("stake", seat=seat, spot=name, amount=amount)

    for seat, ante in ANTES.items():
        for name, wager in game.wagers.items():
            if wager.opens:
                bet(seat, name, 1 if wager.stake else 5 if wager.role is Role.SIDE else ante)
    yield
    cards = f"{hands} {board}".split()
    while pit.step != "showdown":
        step = pit.table.open_round and pit.table.round.progress.step
        if isinstance(step, Decision):
            for seat in range(1, 7):
                if pit.seat(seat)["state"] == "deciding":
                    bet(seat, step.spot, step.size.high * ANTES[seat])
            yield
        pit.draw(cards.pop(0)) if cards else pit.press()
    yield  # with the notice to collect the progressives' stakes
    for seat in ANTES:
        pit.chips(seat, **dict.fromkeys(game.progressives, 0))
    yield


def pay(pit):
    """Every spot comes to hold what it is due."""
    for seat in ANTES:
        for name, wager in pit.seat(seat)["result"]["wagers"].items():
            parts = (part for part in (wager, wager.get("toke")) if part)
            due = sum(Decimal(part["stake"]) + Decimal(part["net"]) for part in parts)
            if name not in pit.table.game.progressives:
                pit.chips(seat, **{name: due})


def close(pit):
    pit.supervisor("resume")
    pit.press()
    for seat in ANTES:
        pit.chips(seat, **dict.fromkeys(pit.table.game.wagers, 0))
