"""A game with phases and a clock. It does no I/O, and `now` is always passed in."""

from typing import NamedTuple

from engine import Game
from games.catalog import CATALOG
from games.play.log import EventLog
from games.play.phases import ATTACHED, DETACHED, RUNNING, STALLED, Phase, Reason

COUNTDOWN_MS = 3000
IDLE_MS = 60_000
# Once a page has pinged: how far game time may run past its last message, and when it pauses.
GRACE_MS = 1000
SILENCE_MS = 2000
# The page says what its round trip is, so this is all that a false claim can gain.
LONGEST_LOCK_WAIT_MS = 250

_NEVER = 1 << 62


class Limits(NamedTuple):
    """What ends a session short of a top-out. Whichever is reached first, the score counts."""

    time: int | None = None
    pieces: int | None = None
    inputs: int = 250_000


_USUAL_LIMITS = Limits()


class Moment(NamedTuple):
    game_time: int
    kind: str
    detail: str


class LiveSession:
    """A session in play: its game, input log, phase and clock.

    `now` is any monotonic clock in milliseconds. Call `hear` before acting on a message.
    """

    def __init__(
        self,
        game: Game,
        log: EventLog,
        phase: Phase,
        reason: Reason | None = None,
        *,
        limits: Limits = _USUAL_LIMITS,
        in_contest: bool = False,
    ) -> None:
        self.game = game
        self.log = log
        # A session saved while it ran has lost its owner, and nobody is looking at it yet.
        running = phase in RUNNING
        self.phase = Phase.PAUSED if running else phase
        self.reason = Reason.DISCONNECTED if running else reason
        self.limits = limits
        self.moments: list[Moment] = []
        self.expects_pings = False
        self.round_trip = 0
        self._pause_rules = CATALOG[game.rules.game].pause_rules
        self._in_contest = in_contest
        self._called_off = False
        self._heard_at = 0
        self._countdown_ends = 0
        self._clock_zero = 0
        self._stop_at = _NEVER
        self._awaited_lock = self._waited = 0

    def attach(self, how: Reason) -> None:
        """A page takes the session up, by loading or by reconnecting."""
        if self.phase is Phase.OVER:
            return
        self._note(ATTACHED, how)
        if self.phase is Phase.PAUSED:
            self.reason = how
            if how is Reason.PAGE_LOAD and self._pause_rules.restarts_piece:
                self._apply("restart")

    def detach(self, now: int, why: Reason) -> None:
        # Stop short of anything due, which the page would never get to see.
        wake_at = self.wake_at()
        self.pause(now if wake_at is None else min(now, wake_at - 1), why)
        if self.phase is not Phase.OVER:
            self._note(DETACHED, why)

    def start(self, now: int) -> None:
        """Play at once, as a fresh solo session does."""
        self._heard_at = now
        self._play(now)

    def hear(self, now: int) -> None:
        """Note that a message has arrived. Game time held back by silence is not made up."""
        self.tick(now)
        if self.phase is Phase.PLAYING:
            if self.expects_pings and now - self._heard_at > GRACE_MS:
                self._note(STALLED, f"{now - self._heard_at} ms without a message")
            self._clock_zero = now - self.game.time
        self._heard_at = now

    def act(self, piece: int, action: str) -> None:
        """Play an input, unless it comes too late for its piece or outside of play."""
        if self.phase is Phase.PLAYING and piece == self.game.placed:
            self._put_off_idling()
            self._apply(action)

    def pause(self, now: int, why: Reason) -> None:
        self.tick(now)
        if self.phase in RUNNING:
            self._enter(Phase.PAUSED, why)

    def resume(self, now: int) -> None:
        if self.phase not in {Phase.READY, Phase.PAUSED}:
            return
        if self._in_contest or self._pause_rules.counts_down:
            self._countdown_ends = now + COUNTDOWN_MS
            self._enter(Phase.COUNTDOWN)
        else:
            self._play(now)

    def end(self, now: int, why: Reason) -> None:
        self.tick(now)
        if self.phase is not Phase.OVER:
            self._enter(Phase.OVER, why)

    def give_up(self, now: int) -> None:
        """End the session at the player's request. A turn in its first countdown is called off."""
        self.tick(now)
        # Sent twice, it must not end what it has only just called off.
        again = self._called_off and self.phase is Phase.READY
        if again or self.phase in {Phase.COUNTDOWN, Phase.PAUSED}:
            self._called_off = True
            self.call_off(now, Reason.ENDED)
        else:
            self.end(now, Reason.ENDED)

    def call_off(self, now: int, why: Reason) -> None:
        """End the session, except that a turn which never got past its countdown is ready again."""
        unplayed = self.phase is not Phase.OVER and not (self.game.time or len(self.log))
        if self._in_contest and unplayed:
            self._enter(Phase.READY)
        else:
            self.end(now, why)

    def tick(self, now: int) -> None:
        """Bring the session up to `now`."""
        silent_at = self._heard_at + SILENCE_MS if self.expects_pings else _NEVER
        if self.phase is Phase.COUNTDOWN:
            if self._countdown_ends <= min(now, silent_at):
                self._play(self._countdown_ends)
            elif now >= silent_at:
                self._enter(Phase.PAUSED, Reason.SILENCE)
        if self.phase is not Phase.PLAYING:
            return
        game = self.game
        self._run_clock(min(now, silent_at - SILENCE_MS + GRACE_MS))
        if ending := self._ending():
            self._enter(Phase.OVER, ending)
        elif game.time == self.limits.time:
            self._enter(Phase.OVER, Reason.TIME_LIMIT)
        elif game.time == self._stop_at:
            self._enter(Phase.PAUSED, Reason.IDLE)
        elif now >= silent_at:
            self._enter(Phase.PAUSED, Reason.SILENCE)

    def wake_at(self) -> int | None:
        """When `tick` next has something to do, or None if the session is not running."""
        silent_at = self._heard_at + SILENCE_MS if self.expects_pings else _NEVER
        if self.phase is Phase.PLAYING:
            time = min(self.game.due, self._stop_at)
            due = self._clock_zero + time + self._wait_before(time)
            return due if due <= silent_at - SILENCE_MS + GRACE_MS else silent_at
        if self.phase is Phase.COUNTDOWN:
            return min(self._countdown_ends, silent_at)
        return None

    def countdown_left(self, now: int) -> int:
        return max(0, self._countdown_ends - now) if self.phase is Phase.COUNTDOWN else 0

    def _run_clock(self, until: int) -> None:
        """Advance the game to the clock time `until`, one fall or lock at a time.

        In one step, a late tick could skip a wait or lock a piece beyond the piece limit.
        """
        game = self.game
        while (time := min(until - self._clock_zero, self._stop_at)) > game.time:
            due = game.due
            if due > time:
                game.advance(time)
                return
            if wait := self._wait_before(due):
                game.advance(due - 1)
                self._stand(due, min(wait, until - self._clock_zero - game.time))
            else:
                game.advance(due)
                if self._ending():
                    return

    def _wait_before(self, time: int) -> int:
        """How much longer the clock is to stand just short of `time`, if a piece locks then.

        A far player sees the piece land half a round trip late, and their answer takes the other
        half. Without the wait, both would come out of their half second.
        """
        if time != self.game.locks_at:
            return 0
        waited = self._waited if time == self._awaited_lock else 0
        return max(0, min(self.round_trip, LONGEST_LOCK_WAIT_MS) - waited)

    def _stand(self, lock: int, milliseconds: int) -> None:
        if lock != self._awaited_lock:
            self._awaited_lock, self._waited = lock, 0
        self._waited += milliseconds
        self._clock_zero += milliseconds

    def _ending(self) -> Reason | None:
        # The piece after the last is never played, so it does not matter whether it fits.
        if self.game.placed == self.limits.pieces:
            return Reason.PIECE_LIMIT
        return Reason.TOP_OUT if self.game.over else None

    def _play(self, now: int) -> None:
        self._clock_zero = now - self.game.time
        self._put_off_idling()
        self._enter(Phase.PLAYING)

    def _put_off_idling(self) -> None:
        idle_at = self.game.time + IDLE_MS if self._pause_rules.pauses_when_idle else _NEVER
        self._stop_at = min(idle_at, self.limits.time or _NEVER)

    def _apply(self, action: str) -> None:
        game = self.game
        game.apply(game.time, action)
        self.log.append(game.time, action)
        if ending := self._ending():
            self._enter(Phase.OVER, ending)
        elif len(self.log) >= self.limits.inputs:
            self._enter(Phase.OVER, Reason.EVENT_LIMIT)

    def _enter(self, phase: Phase, reason: Reason | None = None) -> None:
        self.phase, self.reason = phase, reason
        self._note(phase, reason or "")

    def _note(self, kind: str, detail: str) -> None:
        self.moments.append(Moment(self.game.time, kind, detail))
