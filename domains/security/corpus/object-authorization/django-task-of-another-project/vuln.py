from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path


class Project(models.Model):
    owner = models.ForeignKey("auth.User", on_delete=models.CASCADE)


class Task(models.Model):
    project = models.ForeignKey(Project, on_delete=models.CASCADE)


@login_required
def drop_task(request, project_id, task_id):
    project = get_object_or_404(Project, pk=project_id, owner=request.user)
    get_object_or_404(Task, pk=task_id).delete()
    return redirect("project", project.pk)


urlpatterns = [path("projects/<int:project_id>/tasks/<int:task_id>/drop/", drop_task)]
