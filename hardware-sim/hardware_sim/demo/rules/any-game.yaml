# For a game that has no file of its own here.
limits: {ante: {min: 5, max: 500}}
confirm_payout: 1000
