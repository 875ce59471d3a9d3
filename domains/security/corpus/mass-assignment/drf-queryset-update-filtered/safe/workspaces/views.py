from rest_framework.permissions import IsAuthenticated
from rest_framework.response import Response
from rest_framework.views import APIView

from .models import Workspace


class WorkspaceView(APIView):
    permission_classes = [IsAuthenticated]

    def patch(self, request):
        changes = {name: value for name, value in request.data.items() if name in ("title", "colour")}
        Workspace.objects.filter(owner=request.user).update(**changes)
        return Response(status=204)
