"""A round of each game at seven full seats, pausing at every step."""

from hardware_sim.bench import Layout, virtual_table

ANTES = (25, 10, 100, 5, 50, 15, 1000)


def holdem(sensors="amounts"):
    with virtual_table(Layout(game="ultimate-holdem", seats=7, sensors=sensors)) as table:
        yield table, "empty"
        for seat, ante in enumerate(ANTES, 1):
            table.chips(seat, ante=ante, blind=ante, five_card_bonus=5, pocket_aces_plus=5)
        yield table, "betting"
        table.draw("Ah 7c Qs 4d Jc 8s Kh Qd 9h 7d")
        yield table, "deal"
        table.draw("3s 5c Js 6c Ad 7s")
        table.chips(1, play=100)
        table.chips(5, play=200)
        table.chips(7, play=4000)
        yield table, "preflop"
        table.draw("Qh 7h")
        yield table, "deal_flop"
        table.draw("2h")
        table.chips(2, play=20)
        table.chips(3, play=200)
        yield table, "flop"
        table.draw("Jh")
        yield table, "deal_river"
        table.draw("3d")
        table.chips(6, play=15)
        yield table, "river"
        table.press()
        yield table, "showdown"


def stud(sensors="amounts"):
    layout = Layout(game="caribbean-stud", seats=7, sensors=sensors, rules={"deal": "packets"})
    with virtual_table(layout) as table:
        for seat, ante in enumerate(ANTES, 1):
            table.chips(seat, ante=ante, bonus=5)
        yield table, "betting"
        table.draw("9c 9d 4h 4s 2c  2d 6d 8d Jd Qc  5c 6c 7s")
        yield table, "deal"
        table.draw("8s Kh  Th Td Ts 3c 8h  Qh Qd 7h 7d 3s  2s 3d 6h 9s Jh  Ac Kc Jc Tc 8c")
        table.draw("As Kd 7c 5d 3h")
        for seat in 1, 2:
            table.chips(seat, exchange=ANTES[seat - 1], bet=0 if sensors == "amounts" else 1)
        for seat in 4, 5, 7:
            table.chips(seat, bet=2 * ANTES[seat - 1])
        yield table, "decide"
        table.draw("2c 9h")
        yield table, "exchange"
        table.draw("4d")
        table.chips(1, bet=50)
        table.chips(2, bet=20)
        yield table, "decide_again"
        table.press()
        yield table, "discard"
        table.dealer("discard", seat=2, card="Qc")
        yield table, "showdown"
