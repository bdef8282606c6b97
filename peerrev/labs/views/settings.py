"""A lab's name and meeting, and deleting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from peerrev.core.refusals import Refusal
from peerrev.labs import founding
from peerrev.labs.access import check_owner
from peerrev.labs.forms import MeetingForm, NameForm
from peerrev.labs.models import Membership
from peerrev.labs.pages import lab_page, show


@lab_page
def settings(request: HttpRequest, member: Membership) -> HttpResponse:
    """Two forms, so that saving one from an old page leaves the other's values alone."""
    check_owner(member)
    lab, is_renaming = member.lab, "name" in request.POST
    name_form = NameForm(request.POST if is_renaming else None, initial={"name": lab.name})
    meeting_form = MeetingForm(
        None if is_renaming else request.POST or None,
        initial={"weekday": lab.weekday, "time": lab.time, "time_zone": lab.time_zone},
    )
    if lab.weekday is None and lab.time_zone == "UTC" and not meeting_form.is_bound:  # nobody has chosen yet
        meeting_form.fields["time_zone"].widget.attrs["data-device-zone"] = ""
    form = name_form if is_renaming else meeting_form
    if form.is_valid():
        try:
            (founding.rename_lab if is_renaming else founding.set_meeting)(member=member, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("name" if is_renaming else "time", str(refusal))
        else:
            messages.success(request, "The lab is renamed." if is_renaming else "The meeting is saved.")
            return redirect(lab)
    status = 400 if form.errors else 200
    return show(request, member, "labs/settings.html", status, name_form=name_form, meeting_form=meeting_form)


@lab_page
def delete(request: HttpRequest, member: Membership) -> HttpResponse:
    check_owner(member)
    if request.method != "POST":
        return show(request, member, "labs/delete.html")
    founding.delete_lab(member=member)
    messages.success(request, "The lab is deleted.")
    return redirect("labs")
