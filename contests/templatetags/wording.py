from django import template

from contests.wording import listed

register = template.Library()
register.filter(listed)
