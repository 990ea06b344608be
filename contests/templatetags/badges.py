from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from contests.people.badges import badge_classes

register = template.Library()
register.filter(badge_classes)


@register.simple_tag
def badge(number: int) -> SafeString:
    return format_html('<span class="badge {}"></span>', badge_classes(number))
