# With the sensors gone, the key is refused until the dealer keys the deciding seat's bet.
game: ultimate-holdem
sensors: presence
wiring: modbus
steps:
  - chips: {seat: 1, ante: 5, blind: 5}
  - dealer: {do: stake, seat: 1, spot: ante, amount: 5}
  - draw: Ah Kc 9h Kd 2h 7h Jh 3c 4s
  - unplug: spots
  - press: next
  - expect: {step: river, held: true, incidents: [gap]}
  - dealer: {do: stake, seat: 1, spot: play, amount: 5}
  - press: next
  - plug: spots
  - supervisor: {do: resume}
  - expect: {step: showdown, held: false, net: {1: 17.50}}
