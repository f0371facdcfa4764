"""The plainest and the fullest felts, and rounds to show on a sign."""

from urllib.request import urlopen

from playwright.sync_api import expect

from controller.table.setup import Setup
from hardware_sim.bench import Layout
from tests.pit import HOLDEM, MISSISSIPPI, STUD, THREE_CARD

LANDSCAPE, PORTRAIT = {"width": 1920, "height": 1080}, {"width": 1080, "height": 1920}
JACKPOT = {"side_bets": {"jackpot": "stud-progressive"}}

PLAINEST = {"side_bets": {"bonus": "none"}}  # of stud
FULLEST = {  # of hold'em
    "limits": {
        "ante": {"min": 25, "max": 10_000},
        "five_card_bonus": {"min": 5, "max": 1000},
        "hole": {"min": 5, "max": 500},
    },
    "max_payout": 2_500_000,
    "max_table_payout": 10_000_000,
    "side_bets": {
        "pocket_aces_plus": "none",
        "five_card_bonus": {"label": "Monte Carlo Famous Trips Bonanza"},
        "hole": {"from": "hole-card-bonus", "label": "W" * 32},
        "jackpot": {
            "from": "stud-progressive",
            "label": "Mammoth Millionaire Maker Meters",
            "cards": ["seat", "flop"],
            "meter": {"seed": "12,345,678.90", "contribution": "20%"},
        },
        "major": {
            "from": "stud-progressive",
            "label": "Seven Card Wonder of the Worlds!",
            "cards": ["seat", "board"],
            "stake": 5,
        },
    },
}
SHOWPIECE = {  # of stud
    **JACKPOT,
    "deal": "packets",
    "exchange": False,
    "limits": {"ante": {"min": 10, "max": 500}, "bonus": {"min": 5, "max": 100}},
    "max_payout": 50_000,
}
TRIPS_AND_JACKPOT = {  # of hold'em
    "limits": {"ante": {"min": 10, "max": 500}},
    "side_bets": {
        "pocket_aces_plus": "none",
        "five_card_bonus": {"label": "Trips"},
        "jackpot": {"from": "stud-progressive", "cards": ["seat", "flop"]},
    },
}
LINKED = {
    "game": STUD,
    "rules": {
        "deal": "packets",
        "side_bets": {"jackpot": {"from": "stud-progressive", "meter": {"linked": "mega"}}},
    },
}
POCKETS = {  # far more lines than any felt prints, and one with a very long name
    **{f"{rank}{rank}": 30 - n for n, rank in enumerate("AKQJT98765432")},
    **{f"A{rank}s": 12 - n for n, rank in enumerate("KQJT9876")},
    "KQs KJs KTs QJs QTs JTs": 2,
}
FELTS = {
    "holdem": {"game": HOLDEM},
    "stud": {"game": STUD, "rules": SHOWPIECE},
    "three-card": {"game": THREE_CARD, "currency": {"symbol": "¥", "places": 0}},
    "mississippi": {"game": MISSISSIPPI, "rules": {"limits": {"ante": {"min": 5, "max": 100}}}},
    "longest": {
        "game": HOLDEM,
        "rules": {"side_bets": {"hole": {"label": "Any Two", "cards": ["seat"], "pays": POCKETS}}},
    },
    "linked": LINKED,
    "four-meters": {
        "game": MISSISSIPPI,
        "rules": {
            "limits": {
                "ante": {"min": 5, "max": 500},
                "third_street": {"max": 1000},
                "fifth_street": {"max": 1500},
            },
            "side_bets": {
                "three_card_bonus": "none",
                **{
                    name.lower(): {
                        "from": "stud-progressive",
                        "label": name,
                        "cards": ["seat", "board"],
                    }
                    for name in ("Mini", "Minor", "Major", "Grand")
                },
            },
        },
    },
    "plainest": {"game": STUD, "rules": PLAINEST},
    "fullest": {"game": HOLDEM, "rules": FULLEST, "currency": {"symbol": "HK$", "places": 2}},
}

MARKUP = "<img src=x onerror=a()>&amp;"
FULL_HOUSE, ROYAL = "9c 9d 9h 4s 4c", "Ah Kh Qh Jh Th"


def setup_of(felt, test=False):
    layout = Layout(**felt)
    return Setup(
        table="T1",
        seats=1,
        test=test,
        game=layout.game,
        rules=layout.house().rules.model_dump(mode="json"),
        currency=layout.currency,
        grace_ms=0,
        double_press_ms=0,
    )


def open_sign(page, table):
    page.goto(f"http://127.0.0.1:{table.screen.port}/sign")
    expect(page.locator("h1")).to_be_visible()


def sent_to_sign(table):
    """The message that a sign would get now, byte for byte."""
    with urlopen(f"http://127.0.0.1:{table.screen.port}/sign/events") as stream:
        return stream.readline()


def deal_stud(table, hand=FULL_HOUSE, dealer="Ks Kd 7c 5d 3s"):
    """On the showpiece felt, seat 1 plays every wager. NEXT then brings the showdown."""
    table.chips(1, ante=10, bonus=5, jackpot=1)
    table.draw(f"{hand} {dealer}")
    table.chips(1, bet=20)


def deal_to_the_showdown(table):
    """In any game, seat 1 stays to the end with a royal, or the best of three cards."""
    game, wagers = table.view["game"], table.view["wagers"]
    sides = {each["name"]: each.get("stake", 5) for each in wagers if each["role"] == "side"}
    table.chips(1, ante=25, **sides, **{"blind": 25} if game == HOLDEM else {})
    if game == MISSISSIPPI:
        table.draw("Ah Kh")
        for street, card in ("third", "Qh"), ("fourth", "Jh"), ("fifth", "Th"):
            table.chips(1, **{f"{street}_street": 25})
            table.draw(card)
        return
    cards, bet = {
        HOLDEM: ("Ah Qc Kh Jd Qh Jh Th 3c 4s", {"play": 25}),
        STUD: ("Ah Kh Qh Jh Th Qc Qd Jc Jd 7s", {"bet": 50}),
        THREE_CARD: ("Ah Qc Kh 7d Qh 3s", {"play": 25}),
    }[game]
    table.draw(cards)
    table.chips(1, **bet)
    while table.view["step"] != "showdown":
        table.press()
