# A progressive on five cards. The edge is for a lone player, with the meter at its seed.
# House edge in caribbean-stud: 60.8382%
# It breaks even at a meter of 218,047.37.
label: Progressive
short: Prog
cards: [seat]
stake: 1
meter: {seed: 10000, contribution: 20%, reserve: 5%}
pays:
  royal_flush: 100%
  straight_flush: 10%
  four_of_a_kind: 500 for 1
  full_house: 100 for 1
  flush: 50 for 1
envy:
  royal_flush: 1000
  straight_flush: 300
