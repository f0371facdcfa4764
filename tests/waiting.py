import time


def until(condition, seconds=20):
    """Poll for what has no event to wait on, and return the first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return value
