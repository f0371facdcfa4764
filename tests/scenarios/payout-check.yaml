# The Ante pushes, is paid all the same, and is put right. Then the Play is taken up 5 short.
game: ultimate-holdem
rules: {check_payouts: true}
steps:
  - chips: {seat: 1, ante: 10, blind: 10}
  - draw: Ah Kc As Qd
  - chips: {seat: 1, play: 40}
  - draw: 2h 7d 9h 3c 4s
  - press: next
  - chips: {seat: 1, ante: 20}
  - expect: {held: true, incidents: [wrong_payout]}
  - chips: {seat: 1, ante: 10}
  - expect: {held: false}
  - chips: {seat: 1, play: 75}
  - power: cut
  - chips: clear
  - expect: {held: true}
  - press: next
  - expect: {step: showdown}
  - supervisor: {do: resume, reason: paid the 5 by hand}
  - press: next
  - expect: {step: betting}
