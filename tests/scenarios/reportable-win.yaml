# A royal flush pays the Blind 500 to 1, which is past both of the house's thresholds.
game: ultimate-holdem
rules: {report_win: {from: 2000, times: 300}}
steps:
  - chips: {seat: 1, ante: 5, blind: 5}
  - draw: Ah 2c Kh 2d
  - chips: {seat: 1, play: 20}
  - draw: Qh Jh Th 3c 4s
  - press: next
  - expect: {held: true, incidents: [reportable_win], net: {1: 2525}}
  - supervisor: {do: resume, reason: form filled in}
  - chips: clear
  - press: next
  - expect: {step: betting}
