import pytest

from games.live.admission import Load


def is_full_after(shares, *, queueing):
    load, now, worked = Load(), 0, 0
    for share in shares:
        for _ in range(10):
            now, worked = now + 1, worked + share
            load.note(now, worked, queueing=queueing)
    return load.is_full


@pytest.mark.parametrize(
    ("shares", "queueing", "full"),
    [
        ([0.6], True, False),
        ([0.8], False, True),
        ([0.8, 0.6], False, False),
        ([0.8, 0.6], True, True),
        ([0.8, 0.4], True, False),
    ],
)
def test_a_queue_forms_at_seven_tenths_and_moves_at_a_half(shares, queueing, full):
    assert is_full_after(shares, queueing=queueing) == full
