# Hole Card Bonus, on a seat's own two cards.
# House edge in ultimate-holdem: 8.8989%
label: Hole Card Bonus
short: Hole
cards: [seat]
pays:
  AA: 30
  AKs: 25
  AQs AJs: 20
  AK: 15
  JJ-KK: 10
  AQ AJ: 5
  22-TT: 3
