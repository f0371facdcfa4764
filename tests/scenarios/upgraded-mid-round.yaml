# The controller comes back from a power cut as another version.
game: ultimate-holdem
steps:
  - chips: {seat: 1, ante: 5, blind: 5}
  - draw: Ah Kc 9h Kd
  - power: upgrade
  - expect: {step: preflop, held: true, incidents: [gap, fault]}
  - supervisor: {do: resume}
  - chips: {seat: 1, play: 20}
  - draw: 2h 7h Jh 3c 4s
  - press: next
  - expect: {held: false, net: {1: 32.50}}
