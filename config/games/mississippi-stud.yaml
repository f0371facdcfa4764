# Defaults for Mississippi Stud. Override them under `rules:` in the table's config.
game: mississippi-stud
rules:
  deal: singly              # packets: each hand whole, in turn
  burn: []                  # deal steps that begin with a burn card: [deal_third, deal_fourth]
  board: as_needed          # first or after_hands: all three face down during the deal
  side_bets_on_fold: true   # false: a fold loses them
  limits: {}                # by wager: {ante: {min: 5, max: 100}}
  smallest_chip: none       # each win is rounded down to a multiple of it
  max_payout: none          # cap on the sum of one seat's wins in a round
  max_table_payout: none    # cap on all seats' wins together, after their own caps
  capped: usual             # every wager but a progressive; or those that count: [ante]
  confirm_payout: none      # a seat's win from this amount up needs a supervisor
  hold_on: []               # more kinds of incident that hold a round: [late_bet]
  check_payouts: false      # true: amount sensors watch what the dealer pays onto each spot
  report_win: none          # a win that the house must report: {from: 2000, times: 300}
  report_cash: none         # one player's buy-ins in a gaming day, past which they are reported
  assume_stakes: true       # on light sensors, a spot is assumed to hold what was last keyed on it
  quick_amounts: [1, 5, 10, 15, 20, 25, 50, 100]   # the dealer's pad; at most eight
  paytables:
    ante:                   # it pays the Ante and all three bets
      royal_flush: 500
      straight_flush: 100
      four_of_a_kind: 40
      full_house: 10
      flush: 6
      straight: 4
      three_of_a_kind: 3
      two_pair: 2
      pair J+: 1
      pair 6-T: push
  side_bets:
    three_card_bonus:
      label: 3 Card Bonus
      short: Bonus
      cards: [board]
      on_fold: stays
      pays:
        straight_flush: 40
        three_of_a_kind: 30
        straight: 6
        flush: 3
        pair: 1
