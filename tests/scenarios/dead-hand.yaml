# Seat 1's cards leave the table. It is still dealt to, and gets its wagers back.
game: ultimate-holdem
steps:
  - chips: {seat: 1, ante: 5, blind: 5}
  - chips: {seat: 2, ante: 10, blind: 10, play: 30}
  - draw: 8c Ah Kc
  - supervisor: {do: dead_hand, seat: 1}
  - chips: {seat: 1, ante: 0, blind: 0}
  - draw: 5d 9h Kd 2h 7h Jh 3c 4s
  - press: next
  - expect: {held: false, incidents: [], net: {1: 0, 2: 55}}
