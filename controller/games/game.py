"""What the state machine asks of a game. A new game subclasses Game and joins the catalog."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar, Literal, Self, TypeAlias

from controller.errors import suggest
from controller.files.schema import BadKey, under
from controller.games import checks, errata, exchange, shipped, tables
from controller.games.layout import (
    ANTE,
    BEATEN,
    BOARD,
    DEALER,
    Award,
    Deal,
    Decision,
    Place,
    Role,
    Source,
    Step,
    Wager,
    envy_of,
    hands_of,
)
from controller.games.rules import Rules
from controller.games.showing import Showing
from controller.games.side_bets import lay_side_bets
from controller.games.side_wagers import side_wagers
from controller.poker.cards import UNREAD
from controller.poker.hands import FIVE_CARD, HandRanking
from controller.poker.lines import of_a_kind, spelled_out
from controller.poker.money import Currency, Share, pay_text
from controller.poker.ranking import Hand

HAND_LINES = FIVE_CARD.lines

Bounds = tuple[int | None, int | None]
Result: TypeAlias = Literal["win", "lose", "push", "returned"]


@dataclass(frozen=True)
class Verdict:
    result: Result
    odds: Fraction | None = None
    share: Decimal | None = None  # the part of a meter that it wins, in place of odds
    line: str | None = field(default=None, compare=False)  # as posted, if a table pays it

    @property
    def gain(self) -> Fraction:
        """The player's, on a stake of 1, apart from any meter."""
        return self.odds or Fraction(-(self.result == "lose" or self.share is not None))


EVEN_MONEY = Verdict("win", Fraction(1))
LOSE, PUSH, RETURNED = Verdict("lose"), Verdict("push"), Verdict("returned")


class Game(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    rules_model: ClassVar[type[Rules]] = Rules
    deal_steps: ClassVar[tuple[str, ...]]  # all that any house options can give
    all_wagers: ClassVar[tuple[Wager, ...]]  # likewise, in paying order, but for the side bets
    awards: ClassVar[tuple[Award, ...]] = ()
    hand_size: ClassVar[int]
    board_size: ClassVar[int] = 0
    ranking: ClassVar[HandRanking] = FIVE_CARD
    dealer_plays: ClassVar[bool] = True  # if not, every wager is paid by a table
    qualifier: ClassVar[str | None] = None
    if_unqualified: ClassVar[str] = ""  # as it is posted, under the qualifier
    line_labels: ClassVar[Mapping[str, str]] = {}
    also_counts_as: ClassVar[Mapping[str, str]] = {"royal_flush": "straight_flush"}
    revision = errata.REVISION

    def __init__(self, rules: Mapping[str, Any], currency: Currency) -> None:
        built_in = shipped.game_defaults(self.name).get("side_bets", {})
        laid, self.stated = lay_side_bets(rules, built_in)
        self.currency = currency
        try:
            with under():
                self.rules = self.rules_model.model_validate(laid)
            self._lay_felt()
            self._read_options()
        except BadKey as error:
            raise self.as_typed(error) from None

    def _lay_felt(self) -> None:
        main = list(self.felt())
        self.stays = tuple(w.name for w in main if w.role is Role.STAY)
        self.fee = next((w for w in main if w.role is Role.FEE), None)
        self.steps = tuple(map(self._with_spot, self.plan()))
        self.dealer_size = [place.hand for place in self.full_deal()].count(DEALER)
        felt = [*main, *map(self.side_bet, side_wagers(self, main))]
        felt.sort(key=lambda wager: wager.role is Role.FEE)
        self.wagers = {w.name: self._counted(w) if w.cards else w for w in felt}
        self.entries = (ANTE, *(w.name for w in felt if w.alone))  # to be dealt in
        self.paid = self.wagers | {award.name: award for award in self.awards}
        bets = self.rules.side_bets.items()
        self.progressives = {name: bet.meter for name, bet in bets if bet and bet.meter}
        checks.check_followable(self)

    def _read_options(self) -> None:
        self.tables, self.envy = tables.read_paytables(self), tables.read_envy(self)
        self.labels = {name: each.label for name, each in self.paid.items()}
        self.labels |= {envy_of(name): f"{self.labels[name]} envy" for name in self.envy}
        self.smallest_chip = self._amount("smallest_chip") or 1
        self.max_payout = self._amount("max_payout")
        self.max_table_payout = self._amount("max_table_payout")
        self.capped = self._capped()
        self.confirm_payout = self._amount("confirm_payout")
        self.report_cash = self._amount("report_cash")
        self.report_win = self._report_win()
        self.quick_amounts = self._quick_amounts()
        self.limits = {name: self._bounds(name) for name in self.rules.limits}
        checks.check_house_options(self)

    @classmethod
    def of_revision(cls, revision: int, rules: Mapping[str, Any], currency: Currency) -> Self:
        """The game as it was dealt then. Its own `__init__` and `plan` may already ask `mends`."""
        game = cls.__new__(cls)
        game.revision = revision
        cls.__init__(game, rules, currency)
        return game

    # What a game says of itself

    @abstractmethod
    def plan(self) -> tuple[Step, ...]:
        """The steps between betting and the showdown."""

    def felt(self) -> Iterable[Wager]:
        """The game's own wagers under these house options, in paying order."""
        return filter(self.offers, self.all_wagers)

    def offers(self, wager: Wager) -> bool:
        return True

    def side_bet(self, wager: Wager) -> Wager:
        """One of the house's side bets, as this game's own options change it."""
        return wager

    def qualifies(self, dealer: Hand) -> bool:
        return True

    def against_dealer(self, wager: str, showing: Showing) -> Verdict:
        """Settle a main wager of a seat that stayed in. A game whose dealer plays must say how."""
        raise NotImplementedError

    # What follows from that

    @property
    def stay(self) -> Wager:
        """The wager of the first decision."""
        return self.wagers[self.decisions()[0].spot]

    def decisions(self, spot: str | None = None) -> list[Decision]:
        return [s for s in self.steps if isinstance(s, Decision) and spot in (None, s.spot)]

    def full_deal(self, seats: Sequence[int] = (1,)) -> list[Place]:
        """Every place that gets a card in a round with no exchange."""
        deals = (s for s in self.steps if isinstance(s, Deal) and not s.payers_only)
        return [place for deal in deals for place in deal.places(seats)]

    def hands_of(self, seats: Sequence[int]) -> list[Place]:
        packets = self.rules.deal == "packets"
        return hands_of(seats, self.hand_size, packets=packets, dealer=self.dealer_plays)

    def judge(self, wager: str, showing: Showing) -> Verdict:
        """Settle a wager that is still in action. Folds and fees never get here."""
        if self.dealer_plays and self.wagers[wager].role is not Role.SIDE:
            return self.against_dealer(wager, showing)
        return self.by_table(wager, showing, LOSE)

    def dealer_hand(self, showing: Showing) -> Hand:
        return self.ranking.best(showing.read(showing.places(DEALER) + showing.places(BOARD)))

    def seat_hand(self, showing: Showing) -> Hand:
        own = exchange.final(showing, self.hand_size)
        return self.ranking.best(showing.read(own + showing.places(BOARD)))

    def held_by(self, showing: Showing) -> list[Place]:
        """The places of a seat's own cards, as the summary lists them."""
        return exchange.held(showing, self.hand_size)

    def places(self, sources: Iterable[Source], showing: Showing) -> list[Place]:
        places: list[Place] = []
        for source in sources:
            match source:
                case "seat":
                    places += showing.places(showing.seat)[: self.hand_size]
                case "final":
                    places += exchange.final(showing, self.hand_size)
                case "flop":
                    places += showing.places(BOARD)[:3]
                case "up_card":
                    places += [s.face_up for s in self.steps if isinstance(s, Deal) and s.face_up]
                case "beaten":
                    places += self.places(("final", BOARD, DEALER), showing)
                case _:
                    places += showing.places(source)
        return places

    def places_of(self, sources: Iterable[Source]) -> list[Place]:
        """Where those cards lie for seat 1, in a round with no exchange."""
        return self.places(sources, Showing(dict.fromkeys(self.full_deal(), UNREAD), 1))

    def judged_places(self, paid: Wager | Award) -> list[Place]:
        return self.places_of(paid.cards or ("seat", BOARD))

    def line(self, paid: Wager | Award, showing: Showing) -> str | None:
        """The narrowest line that its cards match."""
        assert paid.ranking, "only what names a ranking is paid by a table"
        if BEATEN not in paid.cards:
            return paid.ranking.line(showing.read(self.places(paid.cards, showing)))
        own, dealer = self.seat_hand(showing), self.dealer_hand(showing)
        if own.strength == dealer.strength:
            return None
        return self.ranking.line_of(own if own.strength < dealer.strength else dealer)

    def is_shared(self, wager: Wager, showing: Showing) -> bool:
        """Whether its line is made without any of the seat's own cards."""
        assert wager.ranking
        places = self.places(wager.cards, showing)
        if BEATEN in wager.cards:
            if self.dealer_hand(showing).strength < self.seat_hand(showing).strength:
                return True
            places = showing.places(BOARD)
        common = showing.read([place for place in places if place.hand != showing.seat])
        whole = len(common) in wager.ranking.sizes
        line = wager.ranking.line(common) if whole else of_a_kind(common)
        return line == self.line(wager, showing)

    def by_table(self, name: str, showing: Showing, otherwise: Verdict) -> Verdict:
        paid = self.paid[name]
        return self.pay_by_table(paid.paytable or name, self.line(paid, showing), otherwise)

    def pay_by_table(self, wager: str, line: str | None, otherwise: Verdict) -> Verdict:
        table = self.tables[wager]
        if (row := table.row(line) or table.row(self.also_counts_as.get(line or ""))) is None:
            return otherwise
        if isinstance(row.pays, Share):
            return Verdict("win", share=row.pays.part, line=row.line.label)
        return Verdict("win", Fraction(row.pays), line=row.line.label) if row.pays else PUSH

    def survives_fold(self, name: str) -> bool:
        wager = self.wagers[name]
        stays = self.rules.side_bets_on_fold if wager.stays_on_fold is None else wager.stays_on_fold
        return wager.role is Role.SIDE and stays

    def depends_on_play(self, side_bet: str) -> bool:
        """Whether the player's decisions can change how this side bet ends."""
        wager = self.wagers[side_bet]
        return self.is_redrawn(side_bet) or not (wager.alone or self.survives_fold(side_bet))

    def is_redrawn(self, side_bet: str) -> bool:
        """Whether it is judged after an exchange."""
        return self.fee is not None and bool({"final", BEATEN} & {*self.wagers[side_bet].cards})

    def mends(self, erratum: errata.Erratum) -> bool:
        """Whether these rules have that correction. Earlier rounds must go on settling without."""
        return erratum.revision <= self.revision

    def line_label(self, line: str) -> str:
        return self.line_labels.get(line) or spelled_out(line)

    def posted(self, wager: str) -> list[tuple[str, str]]:
        """A paytable's lines as the table's sign has them: the hand, and what it pays."""
        return [(row.line.label, pay_text(row.pays)) for row in self.tables[wager].rows]

    def as_typed(self, error: BadKey) -> BadKey:
        """An error in a paytable, under the keys where the house gave that table."""
        match error.path:
            case "paytables", str(name), *rest if name in self.stated:
                return BadKey((*self.stated[name], *rest), error.problem)
        return error

    def _with_spot(self, step: Step) -> Step:
        if isinstance(step, Decision) and not step.spot and len(self.stays) == 1:
            return replace(step, spot=self.stays[0])
        return step

    def _counted(self, wager: Wager) -> Wager:
        return replace(wager, judged_on=len(self.judged_places(wager)))

    def _amount(self, option: str) -> int | None:
        typed = getattr(self.rules, option)
        if typed == 0:
            raise BadKey((option,), "should be above 0, or none")
        with under(option):
            return None if typed is None else self.currency.minor(typed)

    def _capped(self) -> frozenset[str]:
        """An award counts with the wager that it rides on."""
        usual = [name for name in self.wagers if name not in self.progressives]
        names = usual if self.rules.capped is None else self.rules.capped
        for i, name in enumerate(names):
            if name not in self.labels:
                raise BadKey(("capped", i), f"unknown wager; {suggest(name, self.labels)}")
        awards = (award.name for award in self.awards if award.on in names)
        return frozenset((*names, *awards, *map(envy_of, names)))

    def _report_win(self) -> tuple[int, Decimal] | None:
        """From what amount, and how many times its stake."""
        if (typed := self.rules.report_win) is None:
            return None
        with under("report_win", "from"):
            return self.currency.minor(typed["from"]), typed["times"]

    def _quick_amounts(self) -> list[int]:
        typed = self.rules.quick_amounts
        # Within brackets, YAML reads 500, 2,500 as three numbers.
        split = any(
            a > b and 100 <= c <= 999 for a, b, c in zip(typed, typed[1:], typed[2:], strict=False)
        )
        if split or 0 in typed:
            raise BadKey(("quick_amounts",), "should be above 0 and rise: write 2,500 as 2500")
        with under("quick_amounts"):
            return sorted({self.currency.minor(amount) for amount in typed})

    def _bounds(self, name: str) -> Bounds:
        if name not in self.wagers:
            raise BadKey(("limits", name), f"unknown wager; {suggest(name, self.wagers)}")
        limit = self.rules.limits[name]
        with under("limits", name):
            low, high = (x if x is None else self.currency.minor(x) for x in (limit.min, limit.max))
        return low, high
