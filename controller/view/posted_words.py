"""What the players are told, on the sign and the rack card. Logic picks among these."""

NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}

# The cards that a paytable is judged on

OWN = "your {count} cards"
OWN_BEFORE_EXCHANGE = "your first {count} cards"
OWN_AFTER_EXCHANGE = "your final {count} cards"
FLOP = "the flop"
BOARD = "the board"
WHOLE_BOARD = "the {count} board cards"
DEALER_S = "the dealer's {count} cards"
UP_CARD = "the dealer's up card"
BEATEN = "the losing hand, yours or the dealer's"
ON = "On {cards}."
ON_BEST_FIVE = "On the best five of {cards}."

# When it pays

MUST_BEAT_DEALER = "Pays when you beat the dealer."
OTHER_WINS_PUSH = "Other wins push."
PAYS_EVERY_BET = "Pays the Ante and every street."
AWARDED = "Pays on your {wager} if you play, win or lose."
TIE_LOSES = "A tie loses."
FOLD_LOSES = "Loses if you fold."
FOLD_STAYS = "Plays even if you fold."
ALONE = "Needs no Ante."

# What it pays

ODDS = "{won:,} to {staked:,}"
FOR_ONE = "{returned:,} for {staked:,}"
SHARE = "{share} of the meter"
PUSH = "Push"
ENVY = "Envy"
ENVY_IS = "when another player has"

# Limits

BETWEEN = "{low} to {high}"
AT_LEAST = "{low} minimum"
AT_MOST = "{high} maximum"
STAKE = "{stake} to play"
CLOSED = "Closed"
MAX_PAYOUT = "Maximum payout"
PER_SEAT = "{amount} per seat"
PER_TABLE = "{amount} per table"
CAPS_ALL = "Each round, on all wagers."
CAPS_ALL_BUT = "Each round, on all wagers but {wagers}."
CAPS_ONLY = "Each round, on {wagers}."
PROGRESSIVES = "the progressives"
SHARES_IN_FULL = "A share of a meter is paid in full."

# The dealer's hand

QUALIFIER = "Dealer qualifies with {hand}"
NO_DEALER = "The dealer has no hand"
AGAINST_THE_TABLE = "You play against the paytable."
DEALER_CARDS = "Dealer"
BOARD_CARDS = "Board"
DEALER_SHOWS = "The dealer's hand"
BOARD_SHOWS = "The board"
QUALIFIES = {True: "Dealer qualifies", False: "Dealer does not qualify"}

# Meters, and the table itself

NO_METER = "Please ask the dealer"
METER_CLOSED = "Closed for now"
JACKPOT = "Jackpot! {hits}"
HIT = "Seat {seat} hits {share}"
STARTS_AT = "The meter starts at {seed}"
LINKED = "A linked meter: see the sign for its amount"
TEST_TABLE = "Test table: not for real play"
