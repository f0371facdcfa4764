// Amounts stay strings all the way from the daemon, so no float ever touches money.

/** "1250.00" reads "1,250"; "7.50" keeps its cents. */
export function money(amount) {
  const [whole, fraction = ""] = amount.split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, ",").replace("-", "−");
  return /[1-9]/.test(fraction) ? `${grouped}.${fraction}` : grouped;
}

export const signed = (amount) => (/^[\d.]*[1-9]/.test(amount) ? "+" : "") + money(amount);

export function multiplied(amount, by) {
  const places = amount.split(".")[1]?.length ?? 0;
  const digits = String(BigInt(amount.replace(".", "")) * BigInt(by)).padStart(places + 1, "0");
  return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
}

export const odds = (ratio) => ratio.replace(":", " to ");

export const sentence = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/** "3.2" is seat 3's second card; "burn" and "extra" have no place. */
export function placeName(place) {
  const [hand, index] = place.split(".");
  if (!index) return sentence(hand);
  return `${/\d/.test(hand) ? `Seat ${hand}` : sentence(hand)}, card ${index}`;
}

export const RULINGS = {
  resume: "Resume",
  set_stake: "Correct a stake",
  enter_card: "Enter a card",
  set_discard: "Correct a discard",
  missed_card: "Missed card",
  burn_card: "Burn a card",
  set_seats: "Seats dealt",
  dead_hand: "Dead hand",
  void: "Void the round",
  close_seat: "Close or open a seat",
  key_by_hand: "Key a spot by hand",
  set_limits: "Change limits",
  amend: "Amend a round",
};
