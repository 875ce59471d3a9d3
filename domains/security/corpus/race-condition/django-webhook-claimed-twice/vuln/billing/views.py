import stripe
from django.conf import settings
from django.http import HttpResponse
from django.views.decorators.csrf import csrf_exempt

from billing.settlement import settle


@csrf_exempt
def stripe_hook(request):
    event = stripe.Webhook.construct_event(request.body, request.headers["Stripe-Signature"], settings.HOOK_SECRET)
    if event.type == "payment_intent.succeeded":
        settle(event.data.object.id)
    return HttpResponse(status=204)
