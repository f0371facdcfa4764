from drivers.debounce import Debouncer
from drivers.readings import Chatter, InputChanged


class Polled:
    """One input, polled ten times a second, that must hold for three polls."""

    def __init__(self):
        self.debouncer, self.polls = Debouncer(0.15, max_reversals=8), 0
        self.feed([0, 0, 0])

    def feed(self, samples):
        readings = []
        for sample in samples:
            self.polls += 1
            readings += self.debouncer.feed([sample], self.polls / 10, self.polls / 10)
        return readings


def test_a_passing_hand_is_not_a_bet():
    assert Polled().feed([1, 1, 0, 0, 1, 0, 0, 0]) == []


def test_a_bouncing_chip_is_reported_once_from_when_it_came_to_rest():
    assert Polled().feed([5, 0, 5, 5, 5, 5]) == [InputChanged(0, 5, since=0.5)]


def test_catching_up_waits_for_earlier_changes_only():
    polled = Polled()
    assert not polled.debouncer.caught_up(0.35)
    polled.feed([5])
    assert not polled.debouncer.caught_up(0.35)
    polled.feed([5, 5, 10])
    assert polled.debouncer.caught_up(0.35)


def test_a_chattering_input_is_silenced_until_it_is_calm():
    polled = Polled()
    readings = polled.feed([1, 1, 1, 0, 0, 0] * 500)
    assert (len(readings), readings[-1]) == (10, Chatter(0, chattering=True))
    assert polled.feed([0] * 40) == [InputChanged(0, 0, since=300.0), Chatter(0, chattering=False)]


def test_an_input_that_never_holds_still_is_chattering_and_not_empty():
    assert Polled().feed([1, 0] * 100) == [Chatter(0, chattering=True)]


def test_a_tall_stack_built_quickly_is_not_chatter():
    readings = Polled().feed([chips for chips in range(1, 31) for _ in range(3)])
    assert [reading.value for reading in readings] == list(range(1, 31))


def test_chips_moved_between_spots_leave_before_they_arrive():
    debouncer = Debouncer(0, 8)
    debouncer.feed([0, 1], 0, 0)
    assert [(each.channel, each.value) for each in debouncer.feed([1, 0], 1, 1)] == [(1, 0), (0, 1)]
