# A second press straight after the first doesn't wipe the results.
game: ultimate-holdem
timing: {double_press: 5}
steps:
  - chips: {seat: 1, ante: 5, blind: 5}
  - draw: Ah Kc 9h Kd 2h 7h Jh 3c 4s
  - press: next
  - press: next
  - expect: {step: showdown, net: {1: -10}}
