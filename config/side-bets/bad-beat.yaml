# Bad Beat, on the losing hand, whether it is the seat's or the dealer's.
# House edge in ultimate-holdem: 14.7868%
label: Bad Beat
short: Beat
cards: [beaten]
pays:
  straight_flush: 7500
  four_of_a_kind: 500
  full_house: 50
  flush: 30
  straight: 20
  three_of_a_kind: 9
