from django.db import models
from rest_framework import permissions, routers, viewsets


class Device(models.Model):
    name = models.TextField()


class Rack(models.Model):
    name = models.TextField()


class DeviceViewSet(viewsets.ModelViewSet):
    queryset = Device.objects.all()
    permission_classes = [permissions.IsAuthenticated]


class RackViewSet(viewsets.ModelViewSet):
    queryset = Rack.objects.all()
    permission_classes = [permissions.IsAuthenticated]


router = routers.DefaultRouter()
router.register("devices", DeviceViewSet)
router.register("racks", RackViewSet)
