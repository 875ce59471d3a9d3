"""`audit-gate surface`: routes, their guards and what they reach."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

SHOP = {
    "app.py": """
        import sqlite3
        from flask import Blueprint, Flask, abort, session

        app = Flask(__name__)
        staff = Blueprint("staff", __name__, url_prefix="/staff")
        db = sqlite3.connect("shop.db")

        @staff.before_request
        def at_the_door():
            if not session.get("is_admin"):
                abort(403)

        @staff.post("/wipe")
        def wipe():
            db.execute("DELETE FROM orders")

        @app.get("/health")
        def health():
            return "ok"

        app.register_blueprint(staff)
    """
}


def test_a_route_is_listed_with_its_handler_guard_and_operation(surface):
    wipe, health = surface(SHOP)["routes"]
    assert (wipe["methods"], wipe["path"], wipe["handler"]) == (["POST"], "/staff/wipe", "wipe")
    assert [(guard["name"], guard["form"]) for guard in wipe["guards"]] == [("at_the_door", "router default")]
    assert wipe["operations"] == [{"file": "app.py", "line": 15, "action": "delete", "subject": "orders"}]
    assert (health["guards"], health["operations"]) == ([], [])


def test_the_terminal_listing_ends_with_its_totals(project):
    project.scan_flags = []
    lines = project.write(SHOP).run("surface").stdout.splitlines()
    assert "    guards   at_the_door (router default: role)" in lines
    assert lines[-1] == "2 routes, 1 with no guard; 0 registrations not resolved."


def test_django_includes_mixins_and_project_defaults(guards):
    files = {
        "settings.py": """
            REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]}
        """,
        "urls.py": """
            from django.urls import include, path
            urlpatterns = [path("shop/", include("shop.urls"))]
        """,
        "shop/urls.py": """
            from django.contrib.auth.decorators import login_required
            from django.urls import path
            from shop import views
            urlpatterns = [
                path("cart/", login_required(views.cart)),
                path("stock/", views.Stock.as_view()),
                path("prices/", views.Prices.as_view()),
                path("offers/", views.Offers.as_view()),
            ]
        """,
        "shop/views.py": """
            from django.core.exceptions import PermissionDenied
            from django.views import View
            from rest_framework.permissions import AllowAny
            from rest_framework.views import APIView

            def cart(request): ...

            class Backroom:
                def dispatch(self, request, *args, **kwargs):
                    if not request.user.is_staff:
                        raise PermissionDenied
                    return super().dispatch(request, *args, **kwargs)

            class Stock(Backroom, View):
                def post(self, request): ...

            class Prices(APIView):
                def get(self, request): ...

            class Offers(APIView):
                permission_classes = [AllowAny]
                def get(self, request): ...
        """,
    }
    assert guards(files) == {
        "ANY /shop/cart/": ["login_required: wrapper, authentication"],
        "POST /shop/stock/": ["Backroom: mixin, role"],
        "GET /shop/prices/": ["IsAuthenticated: project default, authentication"],
        "GET /shop/offers/": [],
    }


def test_fastapi_dependencies_through_aliases_and_routers(guards):
    source = """
        from typing import Annotated
        import jwt
        from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException

        def who(authorization: str = Header()):
            return jwt.decode(authorization, "key", algorithms=["HS256"])

        Who = Annotated[dict, Depends(who)]

        def boss(claims: Who):
            if claims["role"] != "admin":
                raise HTTPException(403)

        def paging(page: int = 1):
            return page

        app, office = FastAPI(), APIRouter(prefix="/office", dependencies=[Depends(boss)])

        @app.get("/me")
        def me(claims: Who): ...

        @app.get("/news")
        def news(page=Depends(paging)): ...

        @office.get("/books")
        def books(): ...

        app.include_router(office, prefix="/v1")
    """
    assert guards({"app.py": source}) == {
        "GET /me": ["who: dependency, authentication"],
        "GET /news": [],
        "GET /v1/office/books": ["boss: router default, role"],
    }


def test_a_guard_is_known_by_what_it_does_and_not_by_its_name(guards):
    source = """
        const app = require("express")();
        const requireAuth = (req, res, next) => next();
        const bouncer = (req, res, next) => (req.session.user ? next() : res.sendStatus(401));
        app.get("/a", requireAuth, (req, res) => res.end());
        app.get("/b", bouncer, (req, res) => res.end());
    """
    assert guards({"app.js": source}) == {"GET /a": [], "GET /b": ["bouncer: middleware, authentication"]}


def test_a_guard_that_is_told_to_admit_strangers_is_none(guards):
    source = """
        const { expressjwt } = require("express-jwt");
        const app = require("express")();
        app.get("/a", expressjwt({ credentialsRequired: false }), (req, res) => res.end());
        app.get("/b", expressjwt({}), (req, res) => res.end());
    """
    assert guards({"app.js": source}) == {"GET /a": [], "GET /b": ["expressjwt: middleware, authentication"]}


def test_next_middleware_guards_the_paths_that_it_matches(guards):
    handler = "export async function GET() { return Response.json({}); }"
    files = {
        "middleware.ts": """
            import { NextResponse } from "next/server";
            import { getToken } from "next-auth/jwt";
            export async function middleware(request) {
              if (!(await getToken({ req: request }))) return NextResponse.redirect("/login");
              return NextResponse.next();
            }
            export const config = { matcher: ["/api/private/:path*"] };
        """,
        "app/api/private/notes/route.ts": handler,
        "app/api/status/route.ts": handler,
    }
    assert guards(files) == {
        "GET /api/private/notes": ["middleware.ts: project default, authentication"],
        "GET /api/status": [],
    }


def test_a_hook_that_spares_some_paths_guards_the_others(guards):
    source = """
        from flask import Flask, redirect, request, session
        app = Flask(__name__)

        @app.before_request
        def gate():
            if not request.path.startswith("/open") and "user_id" not in session:
                return redirect("/login")

        @app.get("/open/news")
        def news(): ...

        @app.get("/inbox")
        def inbox(): ...
    """
    assert guards({"app.py": source}) == {
        "GET /open/news": [],
        "GET /inbox": ["gate: router default, authentication"],
    }


def test_a_guard_of_some_paths_only_is_listed_apart(surface):
    source = """
        from flask import Flask, abort, request, session
        from tenants import is_closed
        app = Flask(__name__)

        @app.before_request
        def gate():
            if is_closed(request.host) and not session.get("user_id"):
                abort(401)

        @app.get("/inbox")
        def inbox(): ...
    """
    [route] = surface({"app.py": source})["routes"]
    assert (route["guards"], [guard["name"] for guard in route["partial_guards"]]) == ([], ["gate"])


def test_registrations_whose_handlers_are_out_of_sight_are_listed(surface):
    files = {
        "urls.py": """
            from django.urls import include, path
            from plugins import collected
            urlpatterns = [path("plugins/", include(collected()))]
        """,
        "server.js": """
            const app = require("express")();
            const { handler } = require("some-admin-panel");
            app.get("/", (req, res) => res.end());
            app.get("/panel", handler);
        """,
    }
    unresolved = surface(files)["unresolved"]
    assert [(each["file"], each["line"], each["path"]) for each in unresolved] == [
        ("server.js", 4, "/panel"),
        ("urls.py", 3, "plugins/"),
    ]


def test_a_path_narrows_the_listing_and_not_the_analysis(project, surface):
    other = "from app import staff\n@staff.get('/rota')\ndef rota(): ...\n"
    [route] = surface({**SHOP, "rota.py": other, "audit.toml": ""}, project.root / "rota.py")["routes"]
    assert (route["path"], route["guards"][0]["name"]) == ("/staff/rota", "at_the_door")


def test_an_unreadable_source_file_is_named_and_exits_3(project):
    project.scan_flags = []
    result = project.write({**SHOP, "deep.py": "x = " + "[" * 3000 + "]" * 3000}).run("surface")
    assert result.exit_code == 3
    assert "deep.py" in result.stdout


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=20)
@given(st.lists(st.sampled_from(["route", "guard"]), min_size=1, max_size=6))
def test_express_middleware_guards_exactly_the_routes_that_follow_it(guards, steps):
    lines = {
        "route": 'app.get("/r{}", (req, res) => res.end());',
        "guard": "app.use((req, res, next) => (req.user ? next() : res.sendStatus(401)));",
    }
    source = ['const app = require("express")();', *(lines[step].format(n) for n, step in enumerate(steps))]
    found = {route: bool(names) for route, names in guards({"app.js": "\n".join(source)}).items()}
    assert found == {f"GET /r{n}": "guard" in steps[:n] for n, step in enumerate(steps) if step == "route"}


def test_go_groups_wrapped_routers_and_methods(guards):
    source = """
        package main

        import (
            "net/http"

            "github.com/golang-jwt/jwt/v5"
            "github.com/gorilla/mux"
        )

        func door(next http.Handler) http.Handler {
            return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
                if _, err := jwt.Parse(r.Header.Get("Authorization"), keyOf); err != nil {
                    w.WriteHeader(http.StatusUnauthorized)
                    return
                }
                next.ServeHTTP(w, r)
            })
        }

        func page(w http.ResponseWriter, r *http.Request) {}

        func inner() http.Handler {
            routes := http.NewServeMux()
            routes.HandleFunc("DELETE /jobs/{id}", page)
            return door(routes)
        }

        func main() {
            r := mux.NewRouter()
            r.HandleFunc("/about", page).Methods("GET")
            api := r.PathPrefix("/api").Subrouter()
            api.Use(door)
            api.HandleFunc("/books", page).Methods(http.MethodPost)
        }
    """
    assert guards({"main.go": source}) == {
        "GET /about": [],
        "POST /api/books": ["door: router default, authentication"],
        "DELETE /jobs/{id}": ["door: router default, authentication"],
    }


def test_the_first_of_springs_rules_that_matches_decides(guards):
    files = {
        "Rules.java": """
            class Rules {
                SecurityFilterChain chain(HttpSecurity http) {
                    return http.authorizeHttpRequests(requests -> requests
                        .requestMatchers(HttpMethod.GET, "/books/**").permitAll()
                        .requestMatchers("/books/stock").hasRole("CLERK")
                        .anyRequest().authenticated()).build();
                }
            }
        """,
        "Books.java": """
            import org.springframework.web.bind.annotation.*;

            @RestController
            @RequestMapping("/books")
            class Books {
                @GetMapping("/stock") void count() {}
                @PutMapping("/stock") void restock() {}
                @PostMapping void add() {}
            }
        """,
    }
    assert guards(files) == {
        "GET /books/stock": [],
        "PUT /books/stock": ["hasRole: project default, role"],
        "POST /books": ["authenticated: project default, authentication"],
    }
