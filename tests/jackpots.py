"""A stud table with the shipped progressive, and hands that hit it."""

from tests.pit import STUD, Pit

ROYAL, OTHER_ROYAL = "As Ks Qs Js Ts", "Ah Kh Qh Jh Th"
STRAIGHT_FLUSH, OTHER_STRAIGHT_FLUSH = "9c 8c 7c 6c 5c", "9d 8d 7d 6d 5d"
FLUSH, NOTHING, HOUSE = "9h 7h 5h 3h 2h", "Qd 8h 6h 4h 2d", "Ac Qc 8s 6s 4s"


def jackpot_rules(**bet):
    side_bets = {"bonus": "none", "jackpot": {"from": "stud-progressive", **bet}}
    return {"exchange": False, "deal": "packets", "side_bets": side_bets}


def jackpot_pit(rules=None, **options):
    return Pit(STUD, jackpot_rules() | (rules or {}), **options)


def deal(pit, *hands, stake=1):
    for seat in range(1, 8):
        plays = seat <= len(hands)
        pit.chips(seat, ante=5 * plays, bet=0, jackpot=stake * plays)
    pit.draw(" ".join([*hands, HOUSE]))
    return pit


def show_down(pit, *hands):
    """Every seat folds, so that the progressive and the Ante are all of its money."""
    deal(pit, *hands).press()
    return pit


def confirm_and_close(pit):
    while pit.holds:
        assert pit.supervisor("resume") is None
    assert pit.press() is None
    return pit


def meter(pit):
    return pit.view["meters"][0]["amount"]
