from django.views.generic import TemplateView


class TopicPage(TemplateView):
    template_name = "helpdesk/topic.html"

    def get_context_data(self, **kwargs):
        context = super().get_context_data(**kwargs)
        context["topic"] = self.request.GET.get("topic", "General")
        return context
