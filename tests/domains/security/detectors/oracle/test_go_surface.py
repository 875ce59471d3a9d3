"""The ways in which Go's routers are put together."""

import pytest

APPLICATION = """package main

import (
    "context"
    "net/http"

    "github.com/gin-gonic/gin"
    "github.com/go-chi/chi/v5"
    "github.com/golang-jwt/jwt/v5"
    "github.com/gorilla/mux"
    "github.com/julienschmidt/httprouter"
    "github.com/labstack/echo/v4"
)

type contextKey string

func page(w http.ResponseWriter, r *http.Request) {}

func signedIn(next http.Handler) http.Handler {
    return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
        token, err := jwt.Parse(r.Header.Get("Authorization"), nil)
        if err != nil {
            http.Error(w, "no", http.StatusUnauthorized)
            return
        }
        next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), contextKey("user"), token)))
    })
}

func logged(next http.Handler) http.Handler {
    return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}

%s
"""
SIGNED_IN = ["signedIn: router default, authentication"]

WIRINGS = {
    "a handler may be an object": (
        """type export struct{}
        func (e *export) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
        func newExport() http.Handler { return &export{} }
        func main() {
            r := chi.NewRouter()
            r.Method("PUT", "/open", &export{})
            r.With(signedIn).Handle("/own", newExport())
        }""",
        {"PUT /open": [], "ANY /own": SIGNED_IN},
    ),
    "a group is filled by other functions": (
        """func orders(r chi.Router) {
            r.Route("/orders", func(r chi.Router) { r.Get("/{id}", page) })
        }
        func main() {
            r := chi.NewRouter()
            r.Get("/open", page)
            r.Route("/api", func(r chi.Router) {
                r.Use(signedIn)
                orders(r)
                invoices(r)
            })
        }
        func invoices(r chi.Router) { r.With(logged).Method("PUT", "/invoices", http.HandlerFunc(page)) }""",
        {"GET /open": [], "GET /api/orders/{id}": SIGNED_IN, "PUT /api/invoices": SIGNED_IN},
    ),
    "a factory returns its router inside middleware": (
        """func api() http.Handler {
            inner := http.NewServeMux()
            inner.HandleFunc("GET /orders", page)
            return logged(signedIn(inner))
        }
        func main() {
            outer := http.NewServeMux()
            outer.HandleFunc("GET /open", page)
            outer.Handle("/api/", http.StripPrefix("/api", api()))
        }""",
        {"GET /open": [], "GET /api/orders": SIGNED_IN},
    ),
    "one variable takes each layer in turn": (
        """func main() {
            routes := http.NewServeMux()
            routes.HandleFunc("GET /orders", page)
            var handler http.Handler = routes
            handler = signedIn(handler)
            handler = logged(handler)
            http.ListenAndServe(":80", handler)
        }""",
        {"GET /orders": SIGNED_IN},
    ),
    "a route is a chain of calls": (
        """func main() {
            r := mux.NewRouter()
            r.Methods("POST").Path("/open").HandlerFunc(page)
            api := r.PathPrefix("/api").Subrouter()
            api.Use(signedIn)
            api.PathPrefix("/files").Handler(http.HandlerFunc(page)).Methods("GET")
        }""",
        {"POST /open": [], "GET /api/files": SIGNED_IN},
    ),
    "the method is an argument": (
        """func main() {
            r := httprouter.New()
            r.HandlerFunc(http.MethodGet, "/open", page)
            r.Handler(http.MethodPut, "/orders/:id", signedIn(http.HandlerFunc(page)))
        }""",
        {"GET /open": [], "PUT /orders/:id": ["signedIn: wrapper, authentication"]},
    ),
    "a flag says that a value is there": (
        """func known(c *gin.Context) {
            if _, exists := c.Get("user"); !exists {
                c.AbortWithStatus(401)
            }
        }
        func main() {
            r := gin.New()
            api := r.Group("/api", known)
            api.Group("/v1").GET("/orders", func(c *gin.Context) {})
        }""",
        {"GET /api/v1/orders": ["known: router default, authentication"]},
    ),
    "blocks reuse a name, and middleware is written in place or added in the chain": (
        """func known(c *gin.Context) {
            if c.GetString("userID") == "" { c.AbortWithStatus(401) }
        }
        func handle(c *gin.Context) {}
        func main() {
            r := gin.New()
            {
                g := r.Group("/a", func(c *gin.Context) { known(c) })
                g.GET("/one", handle)
            }
            {
                g := r.Group("/b")
                g.GET("/two", handle)
            }
            r.Group("/c").Use(known).POST("", handle)
        }""",
        {
            "GET /a/one": ["router default, authentication"],
            "GET /b/two": [],
            "POST /c": ["known: router default, authentication"],
        },
    ),
    "a guard spares some methods and paths": (
        """func selective(next http.Handler) http.Handler {
            return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
                if r.Method == http.MethodGet || r.URL.Path == "/login" {
                    next.ServeHTTP(w, r)
                } else if _, err := jwt.Parse(r.Header.Get("Authorization"), nil); err != nil {
                    w.WriteHeader(http.StatusUnauthorized)
                } else {
                    next.ServeHTTP(w, r)
                }
            })
        }
        func main() {
            r := chi.NewRouter()
            r.Use(selective)
            r.Get("/posts", page)
            r.Post("/posts", page)
            r.Post("/login", page)
        }""",
        {"GET /posts": [], "POST /posts": ["selective: router default, authentication"], "POST /login": []},
    ),
    "a token is checked behind an interface": (
        """type Checker interface{ Check(token string) error }
        type tokens struct{}
        func (t tokens) Check(token string) error {
            _, err := jwt.Parse(token, nil)
            return err
        }
        type server struct{ checker Checker }
        func (s *server) gate(next echo.HandlerFunc) echo.HandlerFunc {
            return func(c echo.Context) error {
                if err := s.checker.Check(c.QueryParam("t")); err != nil {
                    return echo.ErrUnauthorized
                }
                return next(c)
            }
        }
        func (s *server) routes(e *echo.Echo) {
            e.GET("/orders", func(c echo.Context) error { return nil }, s.gate)
        }""",
        {"GET /orders": ["gate: middleware, authentication"]},
    ),
}


@pytest.mark.parametrize(("wiring", "expected"), WIRINGS.values(), ids=WIRINGS)
def test_routes_have_their_paths_and_guards(guards, wiring, expected):
    assert guards({"main.go": APPLICATION % wiring}) == expected


def test_routes_of_a_ginkgo_suite_are_left_out(guards):
    routes = 'func %s() { http.HandleFunc("/%s", func(w http.ResponseWriter, r *http.Request) {}) }\n'
    files = {
        "main.go": 'package main\nimport "net/http"\n' + routes % ("main", "real"),
        "main_test.go": 'package main\nimport ("net/http"; . "github.com/onsi/ginkgo/v2")\n'
        + routes % ("suite", "fake"),
    }
    assert guards(files) == {"ANY /real": []}
