from django import forms, template

register = template.Library()

_LABELS = {"login": "Handle or email", "username": "Handle", "oldpassword": "Your present password"}
_HELP = {"password1": "At least 8 characters, not a common one, and unlike your handle and address."}


@register.filter
def reworded(form: forms.Form) -> forms.Form:
    """Any of allauth's forms in the site's words, which spares a subclass for each."""
    for field in form:
        field.label = _LABELS.get(field.name, str(field.label).capitalize())
        field.help_text = _HELP.get(field.name, field.help_text)
        field.field.widget.attrs.pop("placeholder", None)  # it only repeats the label
    return form
