# The dealer taps the wrong card, and a supervisor corrects it.
game: caribbean-stud
rules: {deal: packets}
steps:
  - chips: {seat: 1, ante: 10}
  - draw: 9c 9d 4h 4s 2c As Kd 7c 5d 3h
  - chips: {seat: 1, exchange: 10}
  - draw: 9h
  - chips: {seat: 1, bet: 20}
  - press: next
  - dealer: {do: discard, seat: 1, index: 1}
  - expect: {net: {1: 40}}
  - supervisor: {do: set_discard, seat: 1, card: 2c}
  - expect: {held: false, net: {1: 140}}
