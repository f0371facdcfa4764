game: caribbean-stud
limits: {ante: {min: 5, max: 500}}
confirm_payout: 1000
side_bets:
  jackpot: stud-progressive
