from django import template

from peerrev.moderation.admin.links import desk_url

register = template.Library()
register.filter(desk_url)
