# A count is begun again, and comes up short. Counted cards start no round.
game: ultimate-holdem
steps:
  - chips: {seat: 1, ante: 5, blind: 5}
  - draw: Ah Kc 9h Kd 2h 7h Jh 3c 4s
  - press: next
  - dealer: {do: count, what: deck}
  - dealer: {do: cancel_count}
  - dealer: {do: count, what: stub}
  - draw: 2c 4c 5c 6c
  - press: next
  - expect: {step: showdown, held: false, incidents: [suspect_deck], net: {1: -10}}
