# Trips, on the best five of a seat's seven cards.
# House edge in ultimate-holdem: 0.9018%
label: Trips
cards: [seat, board]
pays:
  royal_flush: 50
  straight_flush: 40
  four_of_a_kind: 30
  full_house: 9
  flush: 7
  straight: 4
  three_of_a_kind: 3
