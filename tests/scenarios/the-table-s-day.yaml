# A day with every kind of entry, two of them keyed wrongly, and an opener that is a chip short.
game: ultimate-holdem
rules: {report_cash: 10000}
steps:
  - supervisor: {do: open_table, tray: {100: 6, 25: 200, 5: 300, 0.5: 40}}
  - supervisor: {do: recount, tray: {100: 60, 25: 200, 5: 300, 0.5: 40}, reason: missed a digit}
  - dealer: {do: seat_player, seat: 1, player: "004711"}
  - dealer: {do: buy_in, seat: 1, amount: 50000}
  - expect: {warnings: [reportable_cash]}
  - supervisor: {do: strike, entry: 3, reason: it was 500}
  - supervisor: {do: resume}
  - dealer: {do: buy_in, seat: 1, amount: 500}
  - expect: {warnings: []}
  - chips: {seat: 1, ante: 5, blind: 5}
  - draw: Ah Kc 9h Kd
  - chips: {seat: 1, play: 20}
  - draw: 2h 7h Jh 3c 4s
  - press: next
  - expect: {net: {1: 32.50}}
  - chips: clear
  - press: next
  - supervisor: {do: fill, chips: {25: 80}, slip: F-1001}
  - supervisor: {do: credit, chips: {100: 10}, slip: C-2001}
  - supervisor: {do: close_table, tray: {100: 45, 25: 280, 5: 294, 0.5: 35}}
  - supervisor: {do: open_table, tray: {100: 44, 25: 280, 5: 294, 0.5: 35}}
  - expect: {warnings: [tray_differs]}
  - supervisor: {do: count_drop, amount: 500}
