game: three-card-poker
limits: {ante: {min: 5, max: 500}}
confirm_payout: 1000
side_bets:
  six_card_bonus: six-card-bonus
  # The lines from the tray return 47.6%, the meter 12% and its seed 18.1%. Before envy, the house
  # keeps 22.3% in the long run.
  mini_royal:
    label: Progressive
    short: Prog
    cards: [seat]
    stake: 1
    meter: {seed: 1000, contribution: 10%, reserve: 2%}
    pays:
      straight_flush A: 100%
      straight_flush: 70 for 1
      three_of_a_kind: 60 for 1
      straight: 6 for 1
    envy: {straight_flush A: 25}
