# The fee never reached its spot, so the new card seems extra until the supervisor adds the fee.
game: caribbean-stud
rules: {deal: packets}
steps:
  - chips: {seat: 1, ante: 10}
  - draw: 9c 9d 4h 4s 2c As Kd 7c 5d 3h 9h
  - expect: {step: decide, held: true, incidents: [extra_card]}
  - supervisor: {do: set_stake, seat: 1, spot: exchange, amount: 10}
  - expect: {step: decide_again, held: false}
