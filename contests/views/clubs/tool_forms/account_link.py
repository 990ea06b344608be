from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from contests.clubs import account_links
from contests.models import AccountLink
from contests.views.clubs.tool_forms.base import Tool


class AgreeToLink(Tool[AccountLink]):
    title = _("Link this account")
    explanation = _("It can then read the club without the link, and show its solo bests there.")
    button = _("Agree")

    def act(self) -> str:
        account_links.agree(self.club, self.subject)
        return gettext("Saved.")


class Unlink(Tool[AccountLink]):
    title = _("Unlink this account")
    button = _("Unlink")

    def act(self) -> str:
        self.subject.delete()
        return gettext("Saved.")


ON_A_LINK = {"agree": AgreeToLink, "unlink": Unlink}
