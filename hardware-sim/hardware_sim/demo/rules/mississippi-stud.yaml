game: mississippi-stud
limits: {ante: {min: 5, max: 500}}
confirm_payout: 2500
side_bets:
  # The lines from the tray return 53.1%, the meter 21% and its seed 1.5%. Before envy, the house
  # keeps 24.4% in the long run.
  street_jackpot:
    label: Progressive
    short: Prog
    cards: [seat, board]
    stake: 1
    meter: {seed: 10000, contribution: 18%, reserve: 3%}
    pays:
      royal_flush: 100%
      straight_flush: 10%
      four_of_a_kind: 300 for 1
      full_house: 50 for 1
      flush: 40 for 1
      straight: 30 for 1
      three_of_a_kind: 9 for 1
    envy: {royal_flush: 1000, straight_flush: 300}
