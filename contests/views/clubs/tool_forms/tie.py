from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from contests.clubs import ties
from contests.models import Tie
from contests.views.clubs.tool_forms.base import Tool


class AgreeToTie(Tool[Tie]):
    title = _("Tie this account")
    explanation = _("It can then read the club without the link, and show its solo bests there.")
    button = _("Agree")

    def act(self) -> str:
        ties.agree(self.club, self.subject)
        return gettext("Saved.")


class Untie(Tool[Tie]):
    title = _("Untie this account")
    button = _("Untie")

    def act(self) -> str:
        self.subject.delete()
        return gettext("Saved.")


ON_A_TIE = {"agree": AgreeToTie, "untie": Untie}
