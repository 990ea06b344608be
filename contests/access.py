"""A visitor's roles in a night or a club. Every access check is here, and a refusal is a 404."""

from enum import Enum, auto
from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from contests import codes
from contests.models import AccountLink, Club, Contest, Night, Person
from contests.models.clubs import ClubQuerySet
from games.web import limits
from games.web.devices import device_of
from games.web.visitors import may_see


class Role(Enum):
    HOST = auto()
    WATCHER = auto()
    STAFF = auto()
    OWNER = auto()
    """The owner of the night's club, on any device."""


class TooManyGuessesError(Http404):
    """A visitor has tried too many wrong codes. Its message is shown to them."""


def roles_in(night: Night, *, device: str = "", code: str = "", staff: bool = False) -> set[Role]:
    """The roles that a device, a screen code or being staff gives a visitor in the night."""
    readable = night.is_readable
    held = {
        Role.HOST: readable and device == night.host,
        Role.WATCHER: readable and code == night.code,
        Role.STAFF: staff,
    }
    return {role for role, holds in held.items() if holds}


def roles_of(request: HttpRequest, night: Night) -> set[Role]:
    staff = may_see(request, "contests", "contest") or may_see(request, "games", "gamesession")
    roles = roles_in(night, device=device_of(request), staff=staff)
    # A host does not need the owner's role, so their pages are spared the query.
    if Role.HOST not in roles and owned_clubs(request).of_night(night):
        roles.add(Role.OWNER)
    return roles


def owned_clubs(request: HttpRequest) -> ClubQuerySet:
    clubs = Club.objects.all()
    return clubs.filter(owner=request.user) if request.user.is_authenticated else clubs.none()


def owned_club(request: HttpRequest, club_id: UUID) -> Club:
    return get_object_or_404(owned_clubs(request), pk=club_id)


def club_for(request: HttpRequest, club_id: UUID | None = None, link: str = "") -> Club:
    """The club to read: by its link for anyone, or by its id for its owner and linked members."""
    if link:
        return get_object_or_404(Club, link=link)
    if not request.user.is_authenticated:
        raise Http404
    linked = AccountLink.objects.filter(account=request.user, agreed=True).values("member__club")
    return get_object_or_404(Club, Q(owner=request.user) | Q(pk__in=linked), pk=club_id)


def contest_for(request: HttpRequest, contest_id: UUID, *allowed: Role) -> Contest:
    contest = Contest.objects.select_related("night", "heats").filter(pk=contest_id).first()
    if contest is None or roles_of(request, contest.night).isdisjoint(allowed):
        raise Http404
    return contest


def hosted_night(request: HttpRequest, code: str) -> Night:
    night = Night.objects.filter(code=codes.normalise(code)).first()
    if night is None or Role.HOST not in roles_of(request, night):
        raise Http404
    return night


def require_host(night: Night, device: str) -> None:
    """Raises Http404 unless the device hosts the night.

    Call it again inside `changing`, because hosting may have moved during the request.
    """
    if Role.HOST not in roles_in(night, device=device):
        raise Http404


def seated_at(night: Night, device: str) -> Person | None:
    """The person whose seat the device has. It may play their turns, and cheer."""
    return night.people.filter(seat=device).first() if device and night.is_readable else None


def is_known_to(night: Night, device: str) -> bool:
    """Whether the device hosts it, has a seat or has asked for one."""
    return bool(device) and (
        Role.HOST in roles_in(night, device=device)
        or seated_at(night, device) is not None
        or (night.is_readable and night.seat_requests.filter(device=device).exists())
    )


def night_with_code(typed: str) -> Night | None:
    code = codes.normalise(typed)
    night = Night.objects.filter(code=code).first()
    return night if night and Role.WATCHER in roles_in(night, code=code) else None


def watched_night(guesser: limits.CodeGuesser, typed: str) -> Night | None:
    """The readable night with that code, if any. Wrong guesses are counted and limited.

    Over the limit it raises TooManyGuessesError, unless the night already knows the device.
    """
    night = night_with_code(typed)
    # A right guess is refused too: otherwise the refusal itself would tell wrong from right.
    if (cause := guesser.refusal) and not (night and is_known_to(night, guesser.device)):
        raise TooManyGuessesError(cause)
    if night is None:
        guesser.note_wrong()
    return night
