"""What the daemon says on the dealer's screen. Logic picks among these, and never reads them.

A game's own prompts are with its steps, and an incident's words in games/incidents.py.
"""

from collections.abc import Collection
from typing import Literal, TypeAlias

from controller.errors import listed
from controller.games.layout import BURN, Place
from controller.games.showing import Question

# The one line that says what to do next

PromptCode: TypeAlias = Literal[
    "sign_in",
    "closed",
    "place_bets",
    "bets_down",
    "void",
    "stray",
    "counting",
    "deal",
    "problem",
    "decide",
    "decided",
    "draw_for",
    "fee_lifted",
    "held",
    "put_right",
    "discard",
    "stake",
    "settle",
]
PROMPTS: dict[PromptCode, str] = {
    "sign_in": "Sign in to deal",
    "closed": "The table is closed: a supervisor opens it",
    "place_bets": "Place your bets",
    "bets_down": "Deal when the bets are down",
    "void": "Round void: return every wager, then press NEXT",
    "stray": "Stray card: put it back and shuffle, then press NEXT",
    "counting": "Counting the {what}: {counted} of {due}. Press NEXT when done",
    "deal": "{step}",
    "problem": "Seat {seat}: {problem}",
    "decide": "{step}, then {then}",
    "decided": "No decisions left: {then}",
    "draw_for": "When all have acted, draw for {seats}",
    "fee_lifted": "Fee lifted: draw for {seats}, or press NEXT",
    "held": "Call a supervisor before paying",
    "put_right": "Put seat {seat} right, or call a supervisor",
    "discard": "Seat {seat}: tap the card that was discarded",
    "stake": "Seat {seat}: key the stakes of this large win",
    "settle": "Settle from seat {seat}, then press NEXT",
}
THEN_NEXT = "press NEXT"
ENVY = "Envy"
FACE_UP = "{hand}, face up"

# What the NEXT key would do

KeyCode: TypeAlias = Literal["clear", "continue", "showdown", "close", "end_count"]
KEYS: dict[KeyCode, str] = {
    "clear": "Clear",
    "continue": "Continue",
    "showdown": "Showdown",
    "close": "New round",
    "end_count": "End count",
}

# Notices

NoteCode: TypeAlias = Literal[
    "device",
    "doubt",
    "no_dealer",
    "count_right",
    "count_wrong",
    "suspect_deck",
    "count_due",
    "next_round",
    "link_down",
    "give_back",
    "uncollected",
    "table_closed",
    "tray_differs",
    "reportable_cash",
]
DEVICE_LOST = "The {device} is not answering"
DEVICE_CHATTERING = "The {device} is chattering"
NEXT_ROUND_HELD = "The next round will be held. {why}"
NO_DEALER = "This round was opened with no dealer signed in"
DEALT_WHILE_CLOSED = "This round was dealt on a closed table"
TIME_TO_COUNT = "Time to count the stub"
COUNT_RIGHT = "The {what} is right: {counted} cards"
COUNT_WRONG = "The {what} is wrong: {counted} cards of {due}"
SEEN_TWICE = ", {twice} seen twice"
MISSING = ". Missing {cards}"
CHANGE_THE_DECK = {
    "same_order": "Change the deck: the cards came in the last round's order",
    "sorted": "Change the deck: the cards came sorted",
    "absent": "Change the deck: a card hasn't come out for too long",
    "count": "Change the deck: a count was wrong",
}
LINK_DOWN = "{label} is closed: no link to the floor"
LINK_DOWN_NEXT = "{label} will close after this round: no link to the floor"
GIVE_BACK = "Give back the collected stakes of {seats}, then press NEXT"
COLLECT_FIRST = "Collect the progressive stake of {seats} before you pay"
NEXT_BETS = "Next round, seat {seat}: {problem}"

# What is wrong with a stake

NOT_COLLECTED = "collect last round's {label}"
NEEDS_ANTE = "{label} needs an Ante"
WRONG_SIZE = "{label} must {size}"
UNDER_MINIMUM = "{label} is under the {limit} minimum"
OVER_MAXIMUM = "{label} is over the {limit} maximum"
FIXED_STAKE = "{label} must be {stake}"
WAGER_CLOSED = "{label} is closed: give the stake back"
KEY_IT = "key the {label}, or No bet"
AT_SEAT = PROMPTS["problem"]

# Why NEXT is refused

DOUBLE_PRESS = "Double press ignored"
RESULTS_NOT_SHOWING = "The results weren't showing yet"
BETS_UNCONFIRMED = "The sensors didn't confirm the bets: press NEXT again"
CARD_DUE = "A card is due: {place}"
NEW_CARD_DUE = "A new card is due: {seats} paid to exchange"
CARD_ENDS_STEP = "The next card ends this step"
SENSOR_UNKNOWN = "Seat {seat}: the {label} sensor doesn't answer. Key the stake"
HELD = "The round is held: call a supervisor"
UNANSWERED: dict[Question, str] = {
    "discard": "Tap the discard of {seats}",
    "stake": "Key the stakes of {seats}: a large win needs them",
}
NOT_PUT_RIGHT = "A payout is wrong: put it right, or call a supervisor"
RESULT_MISSING = "A result is missing"

# Why a dealer's action is refused

NO_ROUND = "No round is open"
NO_SUCH_SPOT = "{game} has no spot called {spot}"
NO_SUCH_SEAT = "This table has no seat {seat}"
NOT_DEALT_IN = "Seat {seat} wasn't dealt in"
SEAT_CLOSED = "Seat {seat} is closed"
BEING_RETURNED = "Seat {seat}'s wagers are being returned"
NO_MORE_BETS = "No more bets: a supervisor can correct a stake"
STAKE_LOCKED = "Seat {seat}: {label} is locked. A supervisor can correct it"
NEVER_PAID = "Seat {seat}: the {label} is collected, so it takes no toke"
TOKE_ON_NOTHING = "Seat {seat}: a toke rides on the player's own {label}, and there would be none"
TOO_LATE_TO_REPEAT = "Last round's stakes can be repeated only before the first card"
NOTHING_TO_REPEAT = "No stake from the last round fits the chips that are down"
TOO_LATE_TO_FOLD = "The cards are showing: a supervisor can correct the seat"
BET_MADE = "Seat {seat} can't fold: its {label} is locked"
NO_DECISION = "Seat {seat} can't fold: it has no Ante"
DISCARD_TOO_EARLY = "A discard is named at the showdown"
DID_NOT_EXCHANGE = "Seat {seat} didn't exchange a card"
NAME_THE_DISCARD = "Name the discard by its card or by its index"
NOT_A_FIRST_CARD = "That isn't one of seat {seat}'s first {cards} cards"
DISCARD_IS_FINAL = "Seat {seat}'s discard is final: a supervisor can correct it"
TOO_EARLY_TO_COUNT = "Cards can be counted from the showdown on"
NO_STUB = "There is no stub yet: count the whole deck"
HAND_OVER_LATER = "Dealers hand over between rounds"
NEW_RULES_LATER = "New rules take effect between rounds"

# Why a supervisor's ruling is refused

OWN_ROUND = "You dealt this round: another supervisor must rule on it"
ROUND_CLOSED = "Round {round} has closed, so nothing was changed"
NOT_OPEN = "Round {round} isn't the open round"
NOT_AS_PREVIEWED = "The table has changed since the preview: look again"
NOT_DEAD = "Seat {seat}'s hand isn't dead"
BETWEEN_ROUNDS = "That is done between rounds"
TOO_EARLY_TO_ENTER = "A card is entered at the showdown, when it is face up"
NOTHING_UNREAD = "Every card was read: name the place of the one to change"
NAME_THE_PLACE = "Name a seat or a hand, and the card's index from 1"
NOT_DEALT = "No card was dealt to {place}"
NO_SUCH_CARD = "There is no card {number}: {out} have come out"
ALREADY_BURNED = "Card {number} is already burned"
NAME_A_SEAT = "Name at least one seat, or void the round"
LEAVES_SHOWDOWN = "That would take the round out of the showdown, and the cards have been shown"
LIMITS_REVERSED = "The minimum is above the maximum"
NO_SUCH_ROUND = "There is no closed round {round}"
ADJUSTMENT_NEEDS_SEAT = "An adjustment needs a seat"
OWN_CLOSED_ROUND = "You dealt that round: another supervisor must amend it"
NOT_IN_THAT_ROUND = "Seat {seat} wasn't in round {round}"
NO_SUCH_METER = "Name the progressive: {names}"
NO_METER = "This felt has no progressive"
FLOOR_REFUSES = "The {label} is closed: {why}"
METER_IS_THE_FLOOR_S = "The {label} is linked: it is corrected on the floor"
BELOW_THE_SEED = "The {label} never stands below its seed of {seed}"
TOO_EARLY_TO_SHARE = "A share is keyed at the showdown"
NO_SHARE = "Seat {seat} has no share of the {label}"
SHARE_IS_KNOWN = "Seat {seat}'s share has its amount from the meter"
LINK_IS_UP = "The floor is answering: confirm the share, and it gives the amount"
SHARE_OF_NOTHING = "A share is more than 0"
NO_SUCH_CLAIM = "No such claim is waiting for the floor"

# Why an entry of the table's day is refused

NEVER_OPENED = "The table hasn't been opened: count the tray first"
ALREADY_OPEN = "The table is open already. To correct its opener, recount"
TABLE_CLOSED = "The table is closed"
NO_DAY_CLOSED = "No day has closed yet, so there is no drop to count"
NEEDS_A_DEALER = "The dealer signs this too: a dealer must be signed in"
TWO_PEOPLE = "You are signed in to deal: another supervisor must sign this"
NO_SUCH_CHIP = "The house has no {value} chip: it has {known}"
NO_CHIPS = "A slip is for at least one chip"
SLIP_TAKEN = "Slip {slip} has been taken already"
BUY_IN_OF_NOTHING = "A buy-in is more than 0"
CANNOT_STRIKE = "Entry {entry} isn't among this day's last {lines} buy-ins, fills and credits"

# What a preview says, and warns of

USES = {"burn": "burned", "extra": "set aside", "discard": "read as a discard"}
ONLY_STRAYS = "No round is open, so only stray cards"
NO_SUCH_SIZE = "{label} must be {multiples} times the Ante"
NO_PREVIEW = "The controller failed to work out what this would change"
STAYS_ASIDE = "Card {number} will stay aside. If it replaced an exposed card, burn that one instead"
STARTS_THE_SHOWDOWN = "This starts the showdown, for good. Burn any card that needs it first"
NO_GAP_THERE = "The controller was watching then. It could have missed card {numbers}"
COLLECTED_UNSEEN = (
    "{label} has no stake at {seats}. If one was collected before a card was read, correct it"
)
IN_TWO_PLACES = "That card would be in two places"
STILL_LOST = "The {device} is still out of order"
DUPLICATE_SEALED = (
    "Card {number} came out twice. Its hold, and the cards after it, may turn out otherwise"
)
MAXIMUM_OF_NOTHING = "With a maximum of 0, every {label} is over the limit"
CLOSES_THE_WAGER = "With a maximum of 0 the {label} is closed, and stakes on it are returned"
KEYED_SHARE = "The floor will book this amount as it is. Read it from the floor's own meter"
VOIDS_A_SHARE = "Seat {seat} has won {share} of the {label}, and a void takes that away"
CHIPS_IGNORED = "Seat {seat} has chips down, and they will be ignored"
NO_ADJUSTMENT = "An adjustment of 0 moves no money: only the note is recorded"
AMENDING_A_VOID = "Round {round} was void, and every wager was returned"
LARGE_ADJUSTMENT = "That is more than the {amount} that seat {seat} staked and won in round {round}"

# The controller's own troubles

FAILED = "The controller failed on that. It has been recorded"
CANNOT_SHOW = "The controller can't show this round: call a supervisor"
ROUND_FULL = "Too much has happened in this round, so the devices are set aside: call a supervisor"
COUNT_FULL = "Too many cards have been counted, so the devices are set aside: cancel the count"
ONLY_A_VOID = "This round can't record any more: a supervisor must void it"
NO_ROOM_FOR_STAFF = "The log has no room for another change of staff until it is next sealed"
TOO_MANY_BUYERS = "The table has taken cash from too many players today: send this one to the cage"
JOURNAL_FAILED = "The journal can't be written: stop dealing, and call a technician"
JOURNAL_BEHIND = "Taken, but the journal can't be written yet: don't repeat it"
STAFF_DAMAGED = (
    "The staff list is damaged. Deal on, and have a technician run tablectl staff import or add"
)
STAFF_NOT_WRITTEN = "The staff list can't be written ({why}), so it is as it was"
NOT_WRITTEN = "The journal can't be written"
NOT_COPIED_OUT = "Sealed records can't be copied out: call a technician"
HISTORY_DAMAGED = "Some earlier rounds are missing from the log: call a technician"
DISK_LOW = "The disk is nearly full: call a technician"
NO_MONITOR = "Monitoring can't listen on {address} yet"

# The screen while there is no table. A title has no colon.

STARTING, STOPPING = "The table is starting", "The table is stopping"
STOPPED, CANNOT_START = "The table is stopped", "The table can't start"
WAITING = "The table is down, and keeps trying to start"
BAD_CONFIG = "The table's config has a mistake"
DAMAGED_JOURNAL = "The table's journal is damaged"
WAITING_FOR_DISK = "It is waiting for the disk that holds its state."
HOW_TO_START = "A technician can start it with: sudo systemctl start tablectl"
SEE_THE_LOG = "Call a technician, who can read why with: journalctl -u tablectl"
SIGN_DOWN = "One moment, please"

# Recall, where a round can't be followed as the log has it

AS_RECORDED = "Shown as recorded: replay differs here"


def hand_name(hand: int | str) -> str:
    return f"seat {hand}" if isinstance(hand, int) else hand


def place_name(place: Place) -> str:
    return BURN if place.hand == BURN else f"{hand_name(place.hand)}, card {place.number}"


def seats_name(seats: Collection[int]) -> str:
    return _numbered("seat", seats)


def cards_name(numbers: Collection[int]) -> str:
    return _numbered("card", numbers)


def _numbered(thing: str, numbers: Collection[int]) -> str:
    return f"{thing}{'s' if len(numbers) > 1 else ''} {listed(numbers)}"
