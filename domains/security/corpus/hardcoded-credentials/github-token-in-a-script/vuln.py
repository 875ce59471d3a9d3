import os

from github import Github

client = Github("ghp_NeverIssuedogyjey4XVnHrkgn5ZYXBadSum")
