# Six Card Bonus, on a seat's three cards and the dealer's three.
# House edge in three-card-poker: 8.5614%
label: Six Card Bonus
short: 6 Card
cards: [seat, dealer]
on_fold: stays
pays:
  royal_flush: 1000
  straight_flush: 200
  four_of_a_kind: 100
  full_house: 20
  flush: 15
  straight: 10
  three_of_a_kind: 7
