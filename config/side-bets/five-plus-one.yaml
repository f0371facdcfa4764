# 5+1, on a seat's first five cards and the dealer's up card.
# House edge in caribbean-stud: 8.5614%
label: 5+1
cards: [seat, up_card]
pays:
  royal_flush: 1000
  straight_flush: 200
  four_of_a_kind: 100
  full_house: 20
  flush: 15
  straight: 10
  three_of_a_kind: 7
