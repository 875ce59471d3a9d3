"""What the `llm` detector would show a model."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from contract.bench.conformance import admission_failures
from contract.bench.corpus import load_cell
from contract.bench.request import Request
from contract.bench.suite import open_suite
from contract.code.language import language_named
from contract.code.pieces import MAX_PIECE_BYTES, CutFile
from contract.installation import INSTALLATION
from contract.ladder.brief import SCOPE_TOKENS
from gate import app

LABELS = sorted(INSTALLATION.glob("domains/security/corpus/*/*/canonical.json"))
CELLS = [label.parent for label in LABELS if '"llm-' in label.read_text()]
FLASK = "from flask import Flask\n\napp = Flask(__name__)\n"


def scopes(project, files, *arguments, band=2):
    project.write(files)
    result = CliRunner().invoke(
        app, ["scan", "--dry-run", "--format=json", "--only=llm", *arguments], catch_exceptions=False
    )
    return [scope for scope in json.loads(result.stdout)["scopes"] if band in (None, scope["band"])]


def test_scope_has_the_route_its_guard_callees_model_template_and_other_writers(project):
    files = {
        "app.py": f"""{FLASK}
from flask import render_template
from guards import signed_in
from orders import close


@app.post("/orders/<number>/close")
@signed_in
def close_order(number):
    close(number)
    return render_template("done.html")
""",
        "guards.py": """
            from flask import abort, session

            def signed_in(view):
                def check(**arguments):
                    if "user" not in session:
                        abort(401)
                    return view(**arguments)
                return check
        """,
        "orders.py": """
            from models import Order

            def close(number):
                Order.query.filter_by(id=number).update({"open": False})

            def statistics():
                return "unrelated"
        """,
        "models.py": "class Order:\n    table = 'shop_orders'\n",
        "jobs.py": "def reopen(cursor):\n    cursor.execute('UPDATE orders SET open = 1')\n",
        "templates/done.html": "<p>Closed</p>",
    }
    [scope] = scopes(project, files)
    for text in (
        "abort(401)",
        "def close(",
        "shop_orders",
        "def reopen",
        "<p>Closed",
        "recognised: signed_in",
    ):
        assert text in scope["code"]
    assert "unrelated" not in scope["code"]
    assert list(scope["questions"]) == ["races", "object-access", "business-rules", "mediation"]


@pytest.mark.parametrize(
    "files",
    [
        {
            "go.mod": "module example.com/shop\n",
            "main.go": """
                package main

                import (
                    "net/http"
                    "example.com/shop/ledger"
                )

                func main() {
                    http.HandleFunc("/pay", pay)
                }

                func pay(w http.ResponseWriter, r *http.Request) {
                    ledger.Open().Transfer(r.FormValue("to"))
                }
            """,
            "ledger/ledger.go": """
                package ledger

                type Book struct{}

                func Open() *Book { return &Book{} }

                func (b *Book) Transfer(to string) { record("reached") }

                func (b *Book) Audit() { println("unrelated") }
            """,
            "ledger/record.go": 'package ledger\n\nfunc record(text string) { println("deepest") }\n',
        },
        {
            "src/main/java/shop/PayController.java": """
                package shop;

                import org.springframework.web.bind.annotation.*;
                import shop.books.Ledger;

                @RestController
                public class PayController {
                    private Ledger books;

                    @PostMapping("/pay")
                    public void pay(@RequestParam String to) {
                        books.transfer(to);
                    }
                }
            """,
            "src/main/java/shop/books/Ledger.java": """
                package shop.books;

                public class Ledger {
                    public void transfer(String to) {
                        Journal.record("reached");
                    }

                    public void audit() {
                        System.out.println("unrelated");
                    }
                }
            """,
            "src/main/java/shop/books/Journal.java": """
                package shop.books;

                class Journal {
                    static void record(String text) {
                        System.out.println("deepest");
                    }
                }
            """,
        },
    ],
    ids=["go", "java"],
)
def test_scope_follows_calls_in_go_and_java(project, files):
    [scope] = scopes(project, files)
    assert [word in scope["code"] for word in ("/pay", "reached", "deepest", "unrelated")] == [
        True,
        True,
        True,
        False,
    ]


def test_scope_of_a_go_route_has_other_packages_functions_and_a_guard_that_is_not_understood(project):
    files = {
        "go.mod": "module example.com/shop\n",
        "main.go": """
            package main

            import (
                "example.com/shop/doors"
                "example.com/shop/pages"
                "github.com/go-chi/chi/v5"
            )

            func main() {
                r := chi.NewRouter()
                r.Use(doors.Opening)
                r.Post("/pay", pages.Pay)
            }
        """,
        "doors/doors.go": """
            package doors

            import "net/http"

            func Opening(next http.Handler) http.Handler {
                return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
                    if shut() {
                        http.Error(w, "after hours", http.StatusForbidden)
                        return
                    }
                    next.ServeHTTP(w, r)
                })
            }
        """,
        "pages/pay.go": """
            package pages

            import (
                "net/http"

                "example.com/shop/ledger"
            )

            func Pay(w http.ResponseWriter, r *http.Request) { ledger.Record() }
        """,
        "ledger/ledger.go": """
            package ledger

            func Record() { println("reached") }

            func Audit() { println("unrelated") }
        """,
    }
    [code] = [scope["code"] for scope in scopes(project, files) if scope["title"].startswith("POST /pay")]
    assert [word in code for word in ("after hours", "reached", "unrelated")] == [True, True, False]


def test_all_that_a_route_reaches_is_shown_in_scopes_of_bounded_size(project):
    padding = "".join(f"    total += {number} * len(str(total))\n" for number in range(100))
    steps = "".join(f"def step{n}(total):\n{padding}    return step{n + 1}(total)\n\n" for n in range(30))
    route = "from steps import step0\n\n@app.get('/')\ndef index():\n    return step0(1)\n"
    found = scopes(project, {"app.py": FLASK + route, "steps.py": steps})
    assert max(scope["code_tokens"] for scope in found) <= SCOPE_TOKENS
    assert all(any(f"def step{n}(" in scope["code"] for scope in found) for n in range(30))


def test_most_exposed_comes_first_and_any_language_gets_band_1(project):
    files = {
        "a.rb": "puts 1",
        "b.py": "def unused():\n    pass",
        "test_b.py": "def test():\n    pass",
        "z.py": f"{FLASK}\n@app.get('/')\ndef index():\n    return 'hello'",
    }
    found = scopes(project, files, band=None)
    assert [(scope["band"], scope["passages"][0]["path"]) for scope in found] == [
        (1, "z.py"),
        (2, "z.py"),
        (1, "a.rb"),
        (1, "b.py"),
    ]
    assert [scope["title"] for scope in scopes(project, {}, "b.py", band=None)] == ["b.py"]


@pytest.mark.parametrize("folder", CELLS, ids=lambda folder: folder.name)
def test_one_scope_holds_both_the_flaw_of_a_cell_and_its_fix(project, folder):
    cell = load_cell(folder)
    flaw = cell.twins["vuln"][cell.path].decode().split("\n")[cell.label.line - 1]
    vuln, safe = (
        {line for text in cell.twins[twin].values() for line in text.decode().split("\n")}
        for twin in ("vuln", "safe")
    )
    assert any(flaw in scope["code"] for scope in scopes(project, cell.twins["vuln"]))
    assert any(
        all(line in scope["code"] for line in safe - vuln) for scope in scopes(project, cell.twins["safe"])
    )


def test_every_rule_has_a_cell(model):
    failures = admission_failures(open_suite(Request(llm=True), "security"))
    assert not [str(failure) for failure in failures if failure.subject.startswith("llm")]


FRAGMENTS = [
    "function f() {",
    "class C {",
    "m() {",
    "g(() => {",
    "})",
    "}",
    "x = 1;",
    "// é",
    "\n",
    "\n",
    "y;\n" * 700,
]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_each_line_is_in_exactly_one_piece_of_bounded_size(text):
    file = CutFile("a.js", text, language_named("javascript").lower("a.js", text.encode())[1])
    covered = [line for piece in file.pieces for line in range(piece.first, piece.last + 1)]
    assert covered == sorted(set(covered))
    assert {number for number, line in enumerate(text.split("\n"), 1) if line.strip()} <= set(covered)
    assert all(piece.size <= MAX_PIECE_BYTES for piece in file.pieces)


def test_scope_of_a_java_route_has_its_service_queries_entity_page_and_rules(project):
    files = {
        "shop/web/OrderController.java": """
            package shop.web;
            import org.springframework.web.bind.annotation.*;
            import shop.orders.Orders;
            class OrderController {
                private Orders orders;
                @PostMapping("/orders/{id}/close")
                String close(@PathVariable long id) {
                    orders.update(id);
                    return "orders/closed";
                }
            }
        """,
        "shop/orders/Orders.java": "package shop.orders;\ninterface Orders {\nvoid update(long id);\n}",
        "shop/orders/stored/DefaultImplementation.java": """
            package shop.orders.stored;
            import shop.data.*;
            import shop.rules.Limits;
            class DefaultImplementation implements shop.orders.Orders {
                private Ledger ledger;
                private StockMapper stock;
                public void update(long id) {
                    Purchase purchase = ledger.open(id);
                    if (purchase.getTotal() < Limits.MOST) stock.release(id);
                }
                public void statistics() { System.out.println("unrelated"); }
            }
        """,
        "shop/rules/Limits.java": "package shop.rules;\npublic class Limits {\nstatic int MOST = 7531;\n}",
        "shop/data/Purchase.java": "package shop.data;\n@Data public class Purchase {\nlong total, buyer;\n}",
        "shop/data/Ledger.java": """
            package shop.data;
            public interface Ledger extends JpaRepository<Purchase, Long> {
                @Query("from Purchase where id = :id and open = true")
                Purchase open(long id);
            }
        """,
        "shop/data/StockMapper.java": "package shop.data;\ninterface StockMapper { void release(long id); }",
        "mappers/stock.xml": """
            <mapper namespace="shop.data.StockMapper">
              <update id="release">UPDATE stock SET held = 0 WHERE purchase = #{id}</update>
            </mapper>
        """,
        "templates/orders/closed.html": '<p th:text="#{closed}">Closed for good</p>',
        "shop/Security.java": """
            package shop;
            class Security {
                void chain(HttpSecurity http) { http.authorizeRequests().anyRequest().hasRole("CLERK"); }
            }
        """,
    }
    scope = json.dumps(scopes(project, files)[0])
    wanted = ("ledger.open", "open = true", "held = 0", "7531", "total, buyer", "Closed for good", "CLERK")
    assert [text for text in wanted if text not in scope] == []
    assert "unrelated" not in scope
