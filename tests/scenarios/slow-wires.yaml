# Thirty-five amounts at 4800 baud, and a scanner that ends a code with nothing but a pause.
game: ultimate-holdem
seats: 7
reader: barcode
scanner_ends: pause
modbus: {baud: 4800}
steps:
  - chips: {seat: 7, ante: 5, blind: 5, play: 20}
  - draw: Ah Kc 9h Kd 2h 7h Jh 3c 4s
  - press: next
  - expect: {step: showdown, incidents: [], net: {7: 32.50}}
