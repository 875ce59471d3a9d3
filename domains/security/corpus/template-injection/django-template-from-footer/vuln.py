from django.http import JsonResponse
from django.template import Context, Template
from django.views import View


class FooterPreview(View):
    def post(self, request):
        footer = request.POST.get("footer", "")
        template = Template("Sent by {{ user.username }}. " + footer)
        text = template.render(Context({"user": request.user}))
        return JsonResponse({"preview": text})
