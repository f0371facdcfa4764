# The supervisor lowers the maximum. A stake above it plays in full, and is reported.
game: ultimate-holdem
steps:
  - supervisor: {do: set_limits, spot: ante, min: 5, max: 50}
  - chips: {seat: 1, ante: 100, blind: 100, play: 300}
  - draw: Ah Kc 9h Kd 2h 7h Jh 3c 4s
  - dealer: {do: next}
  - expect: {step: showdown, held: false, incidents: [outside_limits], net: {1: 550}}
