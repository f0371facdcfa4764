game: caribbean-stud
limits: {ante: {min: 5, max: 500}}
confirm_payout: 2500
side_bets:
  jackpot: stud-progressive
