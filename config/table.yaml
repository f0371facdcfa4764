# A seven-seat hold'em table with light sensors. `tablectl check FILE` validates a copy.
table: T1
game: ultimate-holdem
seats: 7
currency: {symbol: $, places: 2}
state: /var/lib/tablectl

rules:
  limits: {ante: {min: 5, max: 500}}
  confirm_payout: 2500
  # Samples: replace them with the odds that are posted on the felt.
  paytables:
    five_card_bonus:
      royal_flush: 50
      straight_flush: 40
      four_of_a_kind: 30
      full_house: 8
      flush: 7
      straight: 4
      three_of_a_kind: 3
    pocket_aces_plus:
      pocket_aces: 40
      ace_face_suited: 20
      ace_face: 10
      pair: 4

readers:
  - driver: beetek
    port: /dev/serial/by-id/REPLACE-WITH-THE-SHOE-ADAPTER

sensors:
  - driver: gpio
    chain: {load: 5, clock: 6, data: 13}    # five 74HC165s
    wagers: [ante, blind, play, five_card_bonus, pocket_aces_plus]   # seat 1's, then seat 2's...
    check: [1, 0, 1, 1, 0]                  # the five spare inputs, tied high or low

next_key: {pin: 26}
lamp: {pin: 27}
