"""The people of a club, as they are after any merges."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from contests.models import Club, Member, Person
from games.names import stored_key


class MemberDirectory:
    """Looks up a club's members by id or name, from one query.

    A member who was merged into another is that one's alias.
    """

    def __init__(self, club: Club | None) -> None:
        self._rows = {member.pk: member for member in club.members.all()} if club else {}
        self._by_key = {member.key: member for member in self._rows.values()}

    def __getitem__(self, pk: int) -> Member:
        member = self._rows[pk]
        while member.merged_into_id:
            member = self._rows[member.merged_into_id]
        return member

    def get(self, pk: int | None) -> Member | None:
        return self[pk] if pk is not None and pk in self._rows else None

    def with_key(self, key: str) -> Member | None:
        """The member or alias with that name key.

        An alias is not resolved, so that undoing its merge gives back what was played under it.
        """
        return self._by_key.get(key)

    def match_for(self, key: str, tonight: Iterable[Person]) -> Member | None:
        """The member or alias with that key, unless somebody else is that member tonight."""
        found = self.with_key(key)
        taken = {self.get(person.member_id) for person in tonight if person.key != key}
        return found if found and self[found.pk] not in taken else None

    def called(self, name: str) -> Member | None:
        found = self.with_key(stored_key(name))
        return found and self[found.pk]

    def ids_of(self, member: Member) -> list[int]:
        """The ids of the member and of their aliases."""
        return self._ids[member.pk]

    def merged_into(self, member: Member) -> list[Member]:
        return [row for row in self._rows.values() if row.merged_into_id == member.pk]

    @cached_property
    def present(self) -> list[Member]:
        """The current members, sorted by name, without aliases or removed members."""
        members = (self[pk] for pk in self._ids)
        return sorted((each for each in members if each.name), key=lambda m: m.name.casefold())

    @cached_property
    def _ids(self) -> dict[int, list[int]]:
        ids = defaultdict(list)
        for pk in self._rows:
            ids[self[pk].pk].append(pk)
        return dict(ids)
