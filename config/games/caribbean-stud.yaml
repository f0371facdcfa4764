# Defaults for Caribbean Stud. Override them under `rules:` in the table's config.
game: caribbean-stud
rules:
  deal: singly              # packets: each hand whole, in turn
  burn: []                  # deal steps that begin with a burn card: [deal, exchange]
  exchange: true            # false: classic Caribbean Stud
  up_card: last             # first: the dealer's first card is the one dealt face up
  bonus_hand: first_five    # final: the Bonus is judged after the exchange
  side_bets_on_fold: true   # false: a fold loses them
  limits: {}                # by wager: {ante: {min: 5, max: 100}}
  smallest_chip: none       # each win is rounded down to a multiple of it
  max_payout: none          # cap on the sum of one seat's wins in a round
  max_table_payout: none    # cap on all seats' wins together, after their own caps
  capped: usual             # every wager but a progressive; or those that count: [ante, bet]
  confirm_payout: none      # a seat's win from this amount up needs a supervisor
  hold_on: []               # more kinds of incident that hold a round: [late_bet]
  check_payouts: false      # true: amount sensors watch what the dealer pays onto each spot
  report_win: none          # a win that the house must report: {from: 2000, times: 300}
  report_cash: none         # one player's buy-ins in a gaming day, past which they are reported
  assume_stakes: true       # on light sensors, a spot is assumed to hold what was last keyed on it
  quick_amounts: [1, 5, 10, 15, 20, 25, 50, 100]   # the dealer's pad; at most eight
  paytables:
    bet:
      royal_flush: 100
      straight_flush: 50
      four_of_a_kind: 20
      full_house: 7
      flush: 5
      straight: 4
      three_of_a_kind: 3
      two_pair: 2
      pair: 1
      high_card: 1
  side_bets:
    bonus:                  # a sample
      label: Bonus
      cards: [seat]
      pays:
        royal_flush: 1000
        straight_flush: 500
        four_of_a_kind: 200
        full_house: 100
        flush: 60
        straight: 40
        three_of_a_kind: 3
