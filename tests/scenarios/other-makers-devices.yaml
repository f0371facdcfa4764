# A gateway with holding registers, low word first, on an unbiased bus whose adapter echoes;
# and a scanner that wraps each code in STX and ETX.
game: ultimate-holdem
reader: barcode
scanner_ends: stx_etx
modbus: {registers: holding, word_order: low_first, stop_bits: 2, echo: true, stray: both}
steps:
  - chips: {seat: 1, ante: 500, blind: 500, play: 2000}   # more cents than one register holds
  - draw: Ah Kc 9h Kd 2h 7h Jh 3c 4s
  - press: next
  - expect: {step: showdown, net: {1: 3250}}
