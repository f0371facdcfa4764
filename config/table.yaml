# After any change: tablectl check, and then restart the table between rounds.
table: T1
game: ultimate-holdem
seats: 7
currency: {symbol: $, places: 2}
# locale: cs_CZ   # how screens and pages write amounts and dates
state: /var/lib/tablectl
gaming_day: {starts: "06:00"}   # for reports; add zone: Europe/Malta to fix the time zone
# chips: [500, 100, 25, 5, 1, 0.50]   # the house's values, for counting the tray

rules:                          # or the name of a file of these, which tables can share
  limits: {ante: {min: 5, max: 500}}
  confirm_payout: 2500          # a win from this amount up needs a supervisor
  side_bets:                    # the sensors below must have a spot for each
    # To drop one, write `NAME: none` in its place. docs/felt.md shows how to add others.
    five_card_bonus:
      pays:                     # A SAMPLE: use the odds on the felt
        royal_flush: 50
        straight_flush: 40
        four_of_a_kind: 30
        full_house: 8
        flush: 7
        straight: 4
        three_of_a_kind: 3
    pocket_aces_plus:
      pays:                     # A SAMPLE: use the odds on the felt
        pocket_aces: 40
        ace_face_suited: 20
        ace_face: 10
        pair: 4

readers:
  - driver: beetek
    port: /dev/serial/by-id/REPLACE-WITH-THE-READER   # ls /dev/serial/by-id

sensors:
  - driver: gpio
    chain: {load: 5, clock: 6, data: 13}   # 5 74HC165s
    active: low
    # Seat 1's inputs in this order, then seat 2's, and so on.
    wagers: [ante, blind, play, five_card_bonus, pocket_aces_plus]
    check: [1, 0, 1, 1, 0]   # the spare inputs, tied high or low

next_key: {pin: 26}             # a switch to ground; pins have BCM numbers
lamp: {pin: 27}                 # high while a round is held
