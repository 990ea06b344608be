"""Links between accounts and members.

A club's results show on the linked account's page, but never count as its personal bests.
"""

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from contests.bounds import MOST_WAITING_LINKS
from contests.models import AccountLink, Club, Member
from contests.people.directory import MemberDirectory
from games.models import PersonalBest, User


def in_club(club: Club) -> QuerySet[AccountLink]:
    return AccountLink.objects.filter(member__club=club).select_related("account")


def ask(club: Club, member: Member, account: User) -> AccountLink:
    """Requests a link between an account and a member, replacing its earlier request.

    The owner's own request is agreed at once. Call under the club's lock.
    """
    account_links, directory = in_club(club), MemberDirectory(club)
    if own := account_links.filter(account=account, agreed=True).first():
        cause = _("In this club your account is already linked to %(name)s.")
        raise ValidationError(cause % {"name": directory[own.member_id]})
    _require_unlinked(club, member)
    account_links.filter(account=account).delete()
    is_owner = account.pk == club.owner_id
    if not is_owner and account_links.filter(agreed=False).count() >= MOST_WAITING_LINKS:
        raise ValidationError(_("Too many requests are waiting for this club's owner."))
    return member.account_links.create(account=account, agreed=is_owner)


def agree(club: Club, account_link: AccountLink) -> None:
    """Accepts a request for an account link. Call under the club's lock."""
    if not account_link.agreed:
        _require_unlinked(club, MemberDirectory(club)[account_link.member_id])
        account_link.agreed = True
        account_link.save(update_fields=["agreed"])


def showing_members(club: Club, directory: MemberDirectory) -> dict[int, Member]:
    """The members who show their solo results to the club, by their accounts' ids."""
    willing = in_club(club).filter(agreed=True, shows_bests=True).values_list("account", "member")
    found = {account: directory.get(member) for account, member in willing}
    return {account: member for account, member in found.items() if member and member.name}


def shown_bests(
    club: Club, directory: MemberDirectory
) -> list[tuple[str, list[tuple[Member, int]]]]:
    """The solo bests of members who show them: a table for each game and speed, best first."""
    members = showing_members(club, directory)
    bests = PersonalBest.objects.filter(player__user__in=list(members))
    tables: dict[str, list[tuple[Member, int]]] = {}
    for best in bests.select_related("player").order_by("-game", "speed", "steady", "-score"):
        if member := members.get(best.player.user_id or 0):
            tables.setdefault(best.rules_label, []).append((member, best.score))
    return list(tables.items())


def _require_unlinked(club: Club, member: Member) -> None:
    if AccountLink.objects.filter(
        member__in=MemberDirectory(club).ids_of(member), agreed=True
    ).exists():
        raise ValidationError(_("%(name)s is already linked to an account.") % {"name": member})
