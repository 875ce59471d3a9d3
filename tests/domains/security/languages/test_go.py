import pytest

HANDLER = """package main

import (
    "errors"
    "net/http"
    "os"
    "strconv"
    "strings"
)

%s

func handle(w http.ResponseWriter, r *http.Request) {
    name := r.FormValue("name")
    %s
}
"""

CONSTRUCTS = {
    "a goroutine sees what is sent after it starts": (
        "",
        """paths := make(chan string)
        go func() {
            for path := range paths {
                os.Remove(path) // finds path-traversal
            }
        }()
        paths <- name""",
    ),
    "a method vouches for the fields that it checks": (
        """type Form struct{ Slot, Note string }
        func (f Form) Validate() error {
            if _, err := strconv.Atoi(f.Slot); err != nil { return errors.New("no number") }
            return nil
        }
        func read[T any](r *http.Request) (T, error) { return any(r.FormValue("form")).(T), nil }""",
        """form, _ := read[Form](r)
        if form.Validate() != nil {
            os.Remove(form.Slot) // finds path-traversal
            return
        }
        os.Mkdir(form.Slot, 0o700)
        other := Form{Slot: name, Note: r.FormValue("note")}
        if err := other.Validate(); err != nil { return }
        os.Mkdir(other.Slot, 0o700)
        os.Mkdir(other.Note, 0o700) // finds path-traversal""",
    ),
    "a replacement is part of the text": (
        "",
        """os.Remove(strings.Replace("/srv/NAME", "NAME", name, 1)) // finds path-traversal""",
    ),
    "a bare block's variable is not its neighbour's": (
        "",
        """{
            path := name
            os.Remove(path) // finds path-traversal
        }
        {
            path := "fixed"
            os.Remove(path)
        }""",
    ),
    "each result keeps its own value": (
        'func pair(a string) (string, string, error) { return "fixed", a, nil }',
        """first, second, _ := pair(name)
        os.Remove(first)
        os.Remove(second) // finds path-traversal""",
    ),
    "a swap reads before it writes": (
        "",
        """other := "fixed"
        name, other = other, name
        os.Remove(name)
        os.Remove(other) // finds path-traversal""",
    ),
    "an inner variable hides an outer one": (
        "",
        """if name := "fixed"; len(os.Args) > 1 {
            os.Remove(name)
        }
        os.Remove(name) // finds path-traversal""",
    ),
    "a check holds where its error is nil": (
        """func vet(s string) (string, error) {
            if strings.Contains(s, "/") { return "", errors.New("refused") }
            return s, nil
        }""",
        """os.Mkdir(name, 0) // finds path-traversal
        if _, err := vet(name); err != nil { return }
        os.Remove(name)""",
    ),
    "a text that parses as a number is one": (
        "",
        """if _, err := strconv.Atoi(name); err != nil {
            os.Mkdir(name, 0) // finds path-traversal
            return
        }
        os.Remove(name)""",
    ),
    "a map's second result tells whether it has the key": (
        'var known = map[string]int{"a": 1}',
        """if _, ok := known[name]; ok {
            os.Remove(name)
        } else {
            os.Remove(name) // finds path-traversal
        }""",
    ),
    "an embedded type lends its methods": (
        """type Base struct{ path string }
        func (b *Base) Drop() { os.Remove(b.path) } // finds path-traversal
        type Draft struct{ *Base }""",
        """draft := Draft{&Base{}}
        draft.path = name
        draft.Drop()""",
    ),
    "an embedded value lends its fields": (
        """type Base struct{ path string }
        type Draft struct{ Base }""",
        """draft := Draft{Base: Base{path: name}}
        os.Remove(draft.path) // finds path-traversal""",
    ),
    "a channel delivers what was sent": (
        "",
        """queue := make(chan string, 1)
        queue <- name
        os.Remove(<-queue) // finds path-traversal""",
    ),
    "a pointer is filled by the callee": (
        "func fill(into *string, from string) { *into = from }",
        """var path string
        fill(&path, name)
        os.Remove(path) // finds path-traversal""",
    ),
    "a deferred closure sees the variable": (
        "",
        "defer func() { os.Remove(name) }() // finds path-traversal",
    ),
    "a case ends by itself unless it falls through": (
        "",
        """path := "fixed"
        switch len(os.Args) {
        case 1:
            path = name
        case 2:
            os.Remove(path)
            path = name
            fallthrough
        case 3:
            os.Mkdir(path, 0) // finds path-traversal
        }""",
    ),
    "a labelled break leaves both loops": (
        "",
        """path := "fixed"
        outer:
        for range os.Args {
            for range os.Args {
                path = name
                break outer
            }
            return
        }
        os.Remove(path) // finds path-traversal""",
    ),
    "a generic function passes its argument on": (
        "func first[T any](items ...T) T { return items[0] }",
        """os.Remove(first[string](name)) // finds path-traversal
        os.Mkdir(first("fixed", name), 0)""",
    ),
    "a field may hold a method": (
        """type Disk struct{}
        type Action struct{ Run func(string) }
        var chosen Action
        func (d *Disk) drop(path string) { os.Remove(path) } // finds path-traversal
        func (d *Disk) actions() []Action { return []Action{{Run: d.drop}} }""",
        "chosen.Run(name)",
    ),
    "a header has no line break": (
        'import "log"',
        """log.Print(r.Header.Get("X-Name"))
        log.Print(name) // finds log-injection""",
    ),
    "new takes a value": (
        "",
        """path := new(strings.TrimSpace(name))
        os.Remove(*path) // finds path-traversal""",
    ),
    "an unnamed struct's fields go by position": (
        "",
        """for _, job := range []struct{ ours, theirs string }{{"fixed", name}} {
            os.Mkdir(job.ours, 0)
            os.Remove(job.theirs) // finds path-traversal
        }""",
    ),
    "a named text type keeps its text": (
        "type Slug string",
        "os.Remove(string(Slug(name))) // finds path-traversal",
    ),
    "the other branch may rebind what was checked": (
        "",
        """if strings.Contains(name, "/") { name = "fixed" }
        os.Remove(name)""",
    ),
}


@pytest.mark.parametrize("construct", CONSTRUCTS)
def test_construct(check, construct):
    check({"main.go": HANDLER % CONSTRUCTS[construct]})


def test_import_goes_to_the_module_that_declares_it(check):
    helper = 'package files\nimport "os"\nfunc Drop(name string) { os.Remove(name) }%s\n'
    check(
        {
            "shop/go.mod": "module example.com/shop/v2\n",
            "shop/files/files.go": helper % " // finds path-traversal",
            "tools/go.mod": "module example.com/tools\n",
            "tools/files/files.go": helper % "",
            "shop/main.go": """
                package main
                import ("net/http"; disk "example.com/shop/v2/files")
                func handle(w http.ResponseWriter, r *http.Request) { disk.Drop(r.FormValue("name")) }
            """,
        }
    )


def test_finding_names_its_route_and_blocks(check):
    report = check(
        {
            "main.go": """
                package main
                import ("os/exec"; "github.com/gin-gonic/gin")
                func main() {
                    gin.Default().POST("/run", func(c *gin.Context) {
                        exec.Command(c.Query("tool")).Run() // finds command-injection
                    })
                }
            """
        }
    )
    assert report["findings"][0]["trace"][0]["note"].endswith("handles requests to /run")
    assert report["verdict"]["exit_code"] == 1


def test_go_template_is_not_a_broken_jinja_template(project):
    project.write({"main.go": "package main\n", "page.html": '{{define "page"}}<p>{{.Name}}</p>{{end}}\n'})
    assert project.coverage()["skips"] == []


def test_key_is_found_at_a_library_whose_path_has_folders(project):
    project.scan_flags = ["--only=secrets"]
    source = 'package main\nimport "crypto/aes"\nfunc f() { aes.NewCipher([]byte("0f3a9c51d7e2b846")) }\n'
    assert [each["rule"] for each in project.write({"main.go": source}).findings()] == ["hardcoded-key"]


def test_values_bound_to_a_statement_are_not_its_text(check):
    check(
        {
            "main.go": """
                package main
                import ("net/http"; "github.com/jmoiron/sqlx")
                type Store struct{ db *sqlx.DB }
                func (s Store) Exec(query string) { s.db.Exec(query) }
                func (s Store) ServeHTTP(w http.ResponseWriter, r *http.Request) {
                    tag := r.FormValue("tag")
                    prepared, _ := s.db.Preparex("DELETE FROM tags WHERE name = ?")
                    prepared.Exec(tag)
                    query, values, _ := sqlx.In("DELETE FROM tags WHERE name IN (?)", []string{tag})
                    s.db.Exec(s.db.Rebind(query), values...)
                    query, values, _ = sqlx.In("DELETE FROM " + tag + " WHERE id IN (?)", []int{1})
                    s.db.Exec(s.db.Rebind(query), values...) // finds sql-injection
                }
            """
        }
    )


def test_model_in_the_manual_describes_a_library(check, project, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/languages.md").read_text()
    model = manual.partition("```toml\n")[2].partition("```")[0]
    project.write({"audit.toml": '[security]\nmodels = ["store.toml"]\n', "store.toml": model})
    check(
        {
            "main.go": """
                package main
                import ("net/http"; "github.com/acme/store/v3")
                func handle(w http.ResponseWriter, r *http.Request) {
                    store.Open().Raw(r.FormValue("query")) // finds sql-injection
                }
            """
        }
    )


def test_a_field_is_followed_to_the_function_that_another_package_made(check):
    check(
        {
            "go.mod": "module example.com/shop\n",
            "steps/steps.go": """package steps

import "os"

func Removal() (func(string), error) {
    return func(name string) { os.Remove("spool/" + name) }, nil // finds path-traversal
}
""",
            "main.go": """package main

import (
    "net/http"

    "example.com/shop/steps"
)

type job struct{ Run func(string) }

func prepare(j *job) (err error) {
    j.Run, err = steps.Removal()
    return err
}

func (j *job) handle(w http.ResponseWriter, r *http.Request) { j.Run(r.FormValue("name")) }
""",
        }
    )


def test_a_password_is_known_by_its_form_field(check):
    check(
        {
            "main.go": """package main

import (
    "crypto/md5"
    "net/http"
)

func digest(text string) [16]byte { return md5.Sum([]byte(text)) } // finds weak-hash

func label(text string) [16]byte { return md5.Sum([]byte(text)) }

func handle(w http.ResponseWriter, r *http.Request) {
    digest(r.FormValue("password"))
    label(r.FormValue("title"))
}
"""
        }
    )


@pytest.mark.parametrize(
    ("code", "rule"),
    [
        ('exec.Command("bash", "-e", "-c", name)', "command-injection"),
        ('exec.CommandContext(c, "sudo", "sh", "-c", name)', "command-injection"),
        ('exec.Command("sh", "/opt/report.sh", name)', ""),
        ('exec.Command("sudo", "grep", "-c", name)', ""),
        ('if net.ParseIP(name) != nil { exec.Command("sh", "-c", "ping "+name) }', ""),
        ('if net.ParseIP(name) == nil { exec.Command("sh", "-c", "ping "+name) }', "command-injection"),
        ("db.Order(clause.OrderByColumn{Column: clause.Column{Name: name}})", ""),
        ("db.Order(clause.OrderByColumn{Column: clause.Column{Name: name, Raw: true}})", "sql-injection"),
        ("var h struct{ Sort string }; c.ShouldBindHeader(&h); db.Order(h.Sort)", "sql-injection"),
        ('sorts, _ := c.GetQueryArray("sort"); db.Order(sorts[0])', "sql-injection"),
    ],
)
def test_a_library_is_told_from_its_safe_use(check, code, rule):
    source = f"""package main
    import ("net"; "os/exec"; "github.com/gin-gonic/gin"; "gorm.io/gorm"; "gorm.io/gorm/clause")
    var db *gorm.DB
    func handle(c *gin.Context) {{
        name := c.Query("name")
        {code} {rule and f"// finds {rule}"}
    }}"""
    check({"main.go": source})


def test_a_tag_confines_its_field_once_a_validator_has_passed_it(check):
    source = """package main
    import ("encoding/json"; "github.com/gin-gonic/gin"; "gorm.io/gorm")
    import "github.com/go-playground/validator/v10"
    var db *gorm.DB
    var rules = validator.New()
    type Page struct {
        Way  string `form:"way" binding:"omitempty,oneof=asc desc"`
        Sort string `binding:"required" validate:"alpha"`
        Note string `binding:"alpha|email"`
    }
    func bound(c *gin.Context) {
        var page Page
        if err := c.ShouldBindQuery(&page); err != nil { return }
        db.Order("id " + page.Way)
        db.Order(page.Sort) // finds sql-injection
        db.Order(page.Note) // finds sql-injection
    }
    func unheeded(c *gin.Context) {
        var page Page
        c.ShouldBindQuery(&page)
        db.Order("id " + page.Way) // finds sql-injection
    }
    func decoded(c *gin.Context) {
        var page Page
        json.NewDecoder(c.Request.Body).Decode(&page)
        if rules.Struct(page) != nil { return }
        db.Order(page.Sort)
        db.Order("id " + page.Way) // finds sql-injection
    }"""
    check({"main.go": source})
