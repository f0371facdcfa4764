# Defaults for Ultimate Texas Hold'em. Override them under `rules:` in the table's config.
game: ultimate-holdem
rules:
  deal: singly              # packets: each hand whole, in turn
  burn: []                  # deal steps that begin with a burn card: [deal_flop, deal_river]
  board: as_needed          # first or after_hands: all five face down during the deal
  preflop_play: range       # exact: 3 or 4 times the ante, and nothing between
  side_bets_on_fold: true   # false: a fold loses them
  limits: {}                # by wager: {ante: {min: 5, max: 100}}
  smallest_chip: none       # each win is rounded down to a multiple of it
  max_payout: none          # cap on the sum of one seat's wins in a round
  max_table_payout: none    # cap on all seats' wins together, after their own caps
  capped: usual             # every wager but a progressive; or those that count: [ante, play]
  confirm_payout: none      # a seat's win from this amount up needs a supervisor
  hold_on: []               # more kinds of incident that hold a round: [late_bet]
  check_payouts: false      # true: amount sensors watch what the dealer pays onto each spot
  report_win: none          # a win that the house must report: {from: 2000, times: 300}
  report_cash: none         # one player's buy-ins in a gaming day, past which they are reported
  assume_stakes: true       # on light sensors, a spot is assumed to hold what was last keyed on it
  quick_amounts: [1, 5, 10, 15, 20, 25, 50, 100]   # the dealer's pad; at most eight
  paytables:
    blind:                  # 58 Pa. Code 653a.12, Blind table A; a lower winning hand pushes
      royal_flush: 500
      straight_flush: 50
      four_of_a_kind: 10
      full_house: 3
      flush: 3 to 2
      straight: 1
  side_bets:
    five_card_bonus:        # 58 Pa. Code 653a.12, Trips table C
      label: 5-Card Bonus
      short: Bonus
      cards: [seat, board]
      pays:
        royal_flush: 50
        straight_flush: 40
        four_of_a_kind: 30
        full_house: 8
        flush: 7
        straight: 4
        three_of_a_kind: 3
    pocket_aces_plus:       # a sample
      label: Pocket Aces Plus
      short: Aces
      cards: [seat]
      pays:
        pocket_aces: 40
        ace_face_suited: 20
        ace_face: 10
        pair: 4
