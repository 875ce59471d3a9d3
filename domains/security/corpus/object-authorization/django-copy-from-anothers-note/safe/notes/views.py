from django.contrib.auth.decorators import login_required
from django.http import JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from notes.copying import copy_into
from notes.models import Notebook


@login_required
@require_POST
def copy_note(request, pk):
    notebook = get_object_or_404(Notebook, pk=pk, owner=request.user)
    return JsonResponse({"text": copy_into(notebook, int(request.POST["note"])).text})
