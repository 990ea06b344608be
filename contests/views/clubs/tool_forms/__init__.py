"""What a club's owner can do. Each tool is a form that says what it will do, and then does it."""

from contests.views.clubs.tool_forms.account_link import ON_A_LINK
from contests.views.clubs.tool_forms.base import Tool
from contests.views.clubs.tool_forms.club import ON_THE_CLUB
from contests.views.clubs.tool_forms.member import ON_A_MEMBER
from contests.views.clubs.tool_forms.night import ON_A_NIGHT

__all__ = ["ON_A_LINK", "ON_A_MEMBER", "ON_A_NIGHT", "ON_THE_CLUB", "Tool"]
