import ldap
from django.http import JsonResponse
from django.views import View
from ldap.dn import escape_dn_chars


class MailboxExists(View):
    def get(self, request):
        address = escape_dn_chars(request.GET["address"])
        directory = ldap.initialize("ldaps://directory.example.com")
        found = directory.search_s("dc=example,dc=com", ldap.SCOPE_SUBTREE, "(mail=" + address + ")")
        return JsonResponse({"exists": bool(found)})
