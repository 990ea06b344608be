from math import lcm

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

# As many as badges.css has. Together they tell 96 people apart.
COLOURS, MARKS = 12, 8


@register.filter
def badge_classes(badge: int) -> str:
    # Each time that the pairs would repeat, the marks move on by one.
    mark = badge + badge // lcm(COLOURS, MARKS)
    return f"colour-{badge % COLOURS} mark-{mark % MARKS}"


@register.simple_tag
def badge(number: int) -> SafeString:
    return format_html('<span class="badge {}"></span>', badge_classes(number))
