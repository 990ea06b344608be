import re

import pytest

from tests.support import records

CLOSED_FOLD = re.compile(
    r'<details class="fold">\s*<summary>Files</summary>.*?</details>', re.DOTALL
)


@pytest.mark.django_db
def test_links_to_files_are_all_in_one_closed_fold(guest):
    session = records.solo_session(guest.device, 5)
    for path in ["/me/", session.get_absolute_url()]:
        page = guest.get(path).text
        (fold,) = CLOSED_FOLD.findall(page)
        assert page.count(" download=") == fold.count(" download=") == 1
