# Chips on a closed seat take no cards, and a round is amended after it has closed.
game: ultimate-holdem
steps:
  - supervisor: {do: close_seat, seat: 2}
  - chips: {seat: 1, ante: 5, blind: 5, play: 20}
  - chips: {seat: 2, ante: 10, blind: 10}
  - draw: Ah Kc 9h Kd 2h 7h Jh 3c 4s
  - press: next
  - expect: {step: showdown, incidents: [], net: {1: 32.50, 2: null}}
  - press: next
  - supervisor: {do: amend, round: 1, seat: 1, pay: 2.50, reason: Blind was paid at evens}
