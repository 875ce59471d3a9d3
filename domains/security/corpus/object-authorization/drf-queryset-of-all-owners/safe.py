from django.db import models
from rest_framework import generics, permissions
from django.urls import path


class Invoice(models.Model):
    owner = models.ForeignKey("auth.User", on_delete=models.CASCADE)
    total = models.IntegerField()


class InvoiceDetail(generics.RetrieveDestroyAPIView):
    permission_classes = [permissions.IsAuthenticated]
    queryset = Invoice.objects.all()

    def get_queryset(self):
        return Invoice.objects.filter(owner=self.request.user)


urlpatterns = [path("invoices/<int:pk>/", InvoiceDetail.as_view())]
