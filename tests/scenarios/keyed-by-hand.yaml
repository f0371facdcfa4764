# Seat 1's Ante sensor is stuck on, so that spot is keyed. The sensors are on pins of their own.
game: ultimate-holdem
seats: 2
sensors: presence
wiring: pins
steps:
  - chips: {seat: 1, ante: 1}
  - supervisor: {do: key_by_hand, seat: 1, spot: ante}
  - chips: {seat: 2, ante: 5, blind: 5}
  - dealer: {do: stake, seat: 2, spot: ante, amount: 5}
  - draw: Ah Kc 9h Kd 2h 7h Jh 3c 4s
  - press: next
  - expect: {step: showdown, incidents: [], net: {1: null, 2: -10}}
  - press: next
  - dealer: {do: same_stakes}
  - draw: As Kc 9s Kd 2s 7s Js 3c 4h
  - chips: {seat: 2, play: 5}
  - press: next
  - expect: {incidents: [], net: {2: 17.50}}
