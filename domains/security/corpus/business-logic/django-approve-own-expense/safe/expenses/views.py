from django.contrib.auth.decorators import login_required, permission_required
from django.http import JsonResponse
from django.views.decorators.http import require_POST

from expenses.approvals import countersign
from expenses.models import Claim


@login_required
@require_POST
def submit(request):
    claim = Claim.objects.create(claimant=request.user, cents=int(request.POST["cents"]))
    return JsonResponse({"id": claim.pk})


@permission_required("expenses.approve_claim")
@require_POST
def approve(request, pk):
    return JsonResponse({"approved": countersign(pk, request.user)})
