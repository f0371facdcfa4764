# Split bytes and bouncing chips do no harm. A lost byte, noise and an echo are gaps, never cards.
game: ultimate-holdem
timing: {debounce: 0.15}
steps:
  - wire: bounce
  - wire: split
  - chips: {seat: 1, ante: 5, blind: 5}
  - draw: Ah Kc
  - expect: {step: deal, incidents: []}
  - wire: clean
  - wire: lost_byte
  - draw: 9h
  - expect: {held: true, incidents: [gap]}
  - supervisor: {do: missed_card}
  - draw: Kd
  - wire: noise
  - wire: echo
  - wire: clean
  - supervisor: {do: resume}
  - stuck: 1.play
  - chips: {seat: 1, play: 20}   # the stuck sensor shows nothing, so the dealer keys it
  - dealer: {do: stake, seat: 1, spot: play, amount: 20}
  - draw: 2h 7h Jh 3c 4s
  - press: next
  - supervisor: {do: enter_card, card: 9h}
  - expect: {held: false, net: {1: 32.50}}
