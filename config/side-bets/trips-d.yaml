# Trips, on the best five of a seat's seven cards.
# House edge in ultimate-holdem: 6.1808%
label: Trips
cards: [seat, board]
pays:
  royal_flush: 50
  straight_flush: 40
  four_of_a_kind: 20
  full_house: 7
  flush: 6
  straight: 5
  three_of_a_kind: 3
