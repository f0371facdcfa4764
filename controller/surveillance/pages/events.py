"""The events page."""

from controller.surveillance.answers import Answers


def add_to(answers: Answers) -> None:
    """It has no route yet."""
