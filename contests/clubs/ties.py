"""Ties between accounts and members. Results flow to the account's page, and never to its bests."""

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from contests.bounds import MOST_WAITING_TIES
from contests.models import Club, Member, Tie
from contests.people.roll import Roll
from games.models import PersonalBest, User


def in_club(club: Club) -> QuerySet[Tie]:
    return Tie.objects.filter(member__club=club).select_related("account")


def ask(club: Club, member: Member, account: User) -> Tie:
    """Call under the club's lock. It replaces an earlier request. An owner need not ask."""
    ties, roll = in_club(club), Roll(club)
    if own := ties.filter(account=account, agreed=True).first():
        cause = _("In this club your account is already tied to %(name)s.")
        raise ValidationError(cause % {"name": roll[own.member_id]})
    _require_untied(club, member)
    ties.filter(account=account).delete()
    is_owner = account.pk == club.owner_id
    if not is_owner and ties.filter(agreed=False).count() >= MOST_WAITING_TIES:
        raise ValidationError(_("Too many requests are waiting for this club's owner."))
    return member.ties.create(account=account, agreed=is_owner)


def agree(club: Club, tie: Tie) -> None:
    """Call under the club's lock."""
    if not tie.agreed:
        _require_untied(club, Roll(club)[tie.member_id])
        tie.agreed = True
        tie.save(update_fields=["agreed"])


def shown_bests(club: Club, roll: Roll) -> list[tuple[str, list[tuple[Member, int]]]]:
    """For each game and speed, best first."""
    willing = in_club(club).filter(agreed=True, shows_bests=True)
    members = {tie.account_id: roll[tie.member_id] for tie in willing}
    bests = PersonalBest.objects.filter(player__user__in=willing.values("account"))
    tables: dict[str, list[tuple[Member, int]]] = {}
    for best in bests.select_related("player").order_by("-game", "speed", "steady", "-score"):
        if member := members.get(best.player.user_id or 0):
            tables.setdefault(best.rules_label, []).append((member, best.score))
    return list(tables.items())


def _require_untied(club: Club, member: Member) -> None:
    if Tie.objects.filter(member__in=Roll(club).ids_of(member), agreed=True).exists():
        raise ValidationError(_("%(name)s is already tied to an account.") % {"name": member})
