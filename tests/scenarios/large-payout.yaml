# A royal flush shows at once, but the round can't close until a supervisor has seen it.
game: ultimate-holdem
rules: {confirm_payout: 1000}
steps:
  - chips: {seat: 1, ante: 5, blind: 5, play: 20}
  - draw: Ah Kc Kh Kd Qh Jh Th 3c 4s
  - press: next
  - press: next
  - expect: {step: showdown, held: true, incidents: [large_payout], net: {1: 2525}}
  - supervisor: {do: resume, reason: payout checked}
  - press: next
  - expect: {step: betting}
