"""The workflows detector, through the gate."""

import json
import textwrap

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import bench

WORKFLOW = ".github/workflows/ci.yml"
TITLE = "${{ github.event.issue.title }}"
HEAD = {"uses": "actions/checkout@v4.1.0", "with": {"ref": "${{ github.event.pull_request.head.sha }}"}}
BUILD = {"run": "npm ci"}
USE_OUTPUT = {"run": "echo ${{ steps.first.outputs.name }}"}


@pytest.fixture
def project(project):
    project.scan_flags = ["--only=workflows", "--no-cache"]
    return project


def workflow(on, *steps, **job):
    return yaml.safe_dump({"on": on, "jobs": {"main": {**job, "steps": list(steps)}}}, sort_keys=False)


def found(project, text):
    report = project.write({WORKFLOW: text}).report()
    assert report["manifest"]["coverage"]["gaps"] == []
    return [(finding["rule"], finding["reachability"]) for finding in report["findings"]]


def places(finding):
    return [(step["place"]["path"], step["place"]["line"]) for step in finding["trace"]]


INJECTION = [("workflow-script-injection", "reachable")]
CHECKOUT = [("workflow-untrusted-checkout", "reachable")]


def test_its_cells_conform():
    result = CliRunner().invoke(bench.app, ["conform", "--detector=workflows", "--jobs=1"])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_the_expression_itself_is_pointed_at_and_blocks(project, encoding, newline):
    text = f"""\
        name: Größe 🚀
        on: issues
        jobs:
          greet:
            steps:
              - run: | # ${{{{ github.sha }}}}
                  echo ${{{{ github.run_id }}}}

                  echo "é {TITLE}"
    """
    content = textwrap.dedent(text).replace("\n", newline).encode(encoding)
    [finding] = project.write({WORKFLOW: content}).findings()
    assert finding["place"] == {"path": WORKFLOW, "line": 9, "column": 19, "end_line": 9, "end_column": 50}
    assert (finding["symbol"], finding["blocking"]) == ("greet", True)
    assert finding["message"] == "github.event.issue.title is pasted into the script, on issues."


@pytest.mark.parametrize(
    ("expression", "is_flaw"),
    [
        ("GitHub.Event.Issue.Title", True),
        ("github['event']['issue']['body']", True),
        ("github.event.issue.number || github.event.issue.title", True),
        ("github.run_id && github.event.issue.title || 'none'", True),
        ("format('{{{0}}}', github.event.issue.title)", True),
        ("toJSON(github.event)", True),
        ("fromJSON(toJSON(github.event.issue)).title", True),
        ("github.event.issue", False),
        ("github.event.issue.number", False),
        ("github.event.issue.user.login", False),
        ("toJSON(github.event.issue.labels)", False),
        ("github.event.issue.title && 'titled' || 'untitled'", False),
        ("contains(github.event.issue.title, 'bug')", False),
        ("github.event.issue.title == 'it''s'", False),
        ("'github.event.issue.title'", False),
        ("github.event.pull_request.title", False),
    ],
)
def test_only_text_that_is_printed_counts(project, expression, is_flaw):
    assert found(project, workflow("issues", {"run": f"echo ${{{{ {expression} }}}}"})) == INJECTION * is_flaw


@pytest.mark.parametrize(
    ("on", "expression", "condition", "reachability"),
    [
        (["pull_request", "pull_request_target"], "github.head_ref", "", "reachable"),
        ("pull_request", "github.head_ref", "", "unknown"),
        ("push", "github.event.commits[0].message", "", "unknown"),
        ("issues", "github.event.issue.body", "github.actor == 'octocat'", "unknown"),
        ("workflow_call", "github.event.issue.body", "", "inferred-file-surface"),
        (["issues", "push"], "github.event.issue.body", "github.event_name == 'push'", None),
        ({"workflow_dispatch": {"inputs": {"tag": {}}}}, "inputs.tag", "", None),
    ],
)
def test_reachability_follows_who_can_start_the_step(project, on, expression, condition, reachability):
    step = {"if": condition, "run": f"echo ${{{{ {expression} }}}}"}
    assert [reach for _, reach in found(project, workflow(on, step))] == [reachability] * bool(reachability)


@pytest.mark.parametrize(
    ("script", "is_flaw"),
    [
        ('echo "name=$TITLE" >> "$GITHUB_OUTPUT"', True),
        ('echo "::set-output name=name::${TITLE}"', True),
        ('short=${TITLE:0:20}\necho "name=$short" | tee -a $GITHUB_OUTPUT', True),
        ('{\n echo "name<<END"\n echo "$TITLE"\n echo END\n} >> "$GITHUB_OUTPUT"', True),
        ('cat >> "$GITHUB_OUTPUT" <<END\nname=$TITLE\nEND', True),
        ('echo "name=$(jq -r .issue.body "$GITHUB_EVENT_PATH")" >> $GITHUB_OUTPUT', True),
        ('echo "name=$(gh issue view 1 --json title -q .title)" >> $GITHUB_OUTPUT', True),
        ('echo "name=$(jq -r .issue.number "$GITHUB_EVENT_PATH")" >> $GITHUB_OUTPUT', False),
        ('echo "name=$(gh api comments -f body="$TITLE" --jq .id)" >> $GITHUB_OUTPUT', False),
        ('echo "other=$TITLE" >> $GITHUB_OUTPUT\necho "name=fixed" >> $GITHUB_OUTPUT', False),
        ('if [ -n "$TITLE" ]; then echo "name=yes" >> $GITHUB_OUTPUT; fi', False),
        ('echo "name=${TITLE//[^a-z]/}" >> $GITHUB_OUTPUT', False),
        ('[[ "$TITLE" =~ ^[a-z]+$ ]] || exit 1\necho "name=$TITLE" >> $GITHUB_OUTPUT', False),
        ('[[ "$TITLE" =~ ^[a-z].*$ ]] || exit 1\necho "name=$TITLE" >> $GITHUB_OUTPUT', True),
        ('[[ "$TITLE" =~ ^[a-z]+$ ]] || echo odd\necho "name=$TITLE" >> $GITHUB_OUTPUT', True),
        ('echo "name=$TITLE" > notes.txt\necho "done=1" >> $GITHUB_OUTPUT', False),
    ],
)
def test_outputs_of_a_shell_script(project, script, is_flaw):
    first = {"id": "first", "env": {"TITLE": TITLE}, "run": script}
    assert found(project, workflow("issues", first, USE_OUTPUT)) == INJECTION * is_flaw


@pytest.mark.parametrize(
    ("script", "is_flaw"),
    [
        ("const title = context.payload.issue.title.trim();\ncore.setOutput('name', title);", True),
        ("core.setOutput('name', process.env.TITLE)", True),
        ("core.setOutput('name', context.payload.issue.number)", False),
        ("core.setOutput('name', process.env.TITLE.includes('bug'))", False),
    ],
)
def test_outputs_of_github_script(project, script, is_flaw):
    first = {"id": "first", "uses": "actions/github-script@v7", "env": {"TITLE": TITLE}}
    text = workflow("issues", first | {"with": {"script": script}}, USE_OUTPUT)
    assert found(project, text) == INJECTION * is_flaw


def test_variables_last_for_later_steps_unless_a_step_hides_them(project):
    export = {"env": {"TITLE": TITLE}, "run": 'echo "NAME=$TITLE" >> $GITHUB_ENV'}
    use = {"run": "echo ${{ env.NAME }}"}
    assert found(project, workflow("issues", export, use)) == INJECTION
    assert found(project, workflow("issues", use, export)) == []
    assert found(project, workflow("issues", export, use | {"env": {"NAME": "fixed"}})) == []


def test_text_reaches_a_script_through_the_matrix(project):
    strategy = {"matrix": {"include": [{"name": TITLE, "os": "linux"}]}}
    steps = {"run": "echo ${{ matrix.name }}"}, {"run": "echo ${{ matrix.os }}"}
    assert found(project, workflow("issues", *steps, strategy=strategy)) == INJECTION


def test_the_trace_goes_into_an_action_and_out_again(project):
    action = ".github/actions/slug/action.yml"
    files = {
        WORKFLOW: f"""
            on: issues
            jobs:
              main:
                steps:
                  - id: slug
                    uses: ./.github/actions/slug
                    with:
                      text: {TITLE}
                  - run: git branch ${{{{ steps.slug.outputs.slug }}}}
        """,
        action: """
            inputs:
              text:
            outputs:
              slug:
                value: ${{ steps.lower.outputs.slug }}
            runs:
              using: composite
              steps:
                - id: lower
                  env:
                    TEXT: ${{ inputs.text }}
                  run: echo "slug=${TEXT,,}" >> $GITHUB_OUTPUT
        """,
    }
    [finding] = project.write(files).findings()
    assert places(finding) == [(WORKFLOW, 8)] * 2 + [(action, 11), (action, 12), (action, 5), (WORKFLOW, 9)]


def test_inputs_of_a_published_action_are_untrusted_unless_they_are_the_script(project):
    steps = [{"run": "lint ${{ inputs.title }}"}, {"run": "${{ inputs.command }}"}]
    action = yaml.safe_dump({"inputs": {"title": {}, "command": {}}, "runs": {"steps": steps}})
    [finding] = project.write({"action.yml": action, ".github/actions/own/action.yml": action}).findings()
    assert (finding["place"]["path"], finding["reachability"]) == ("action.yml", "inferred-file-surface")


def checkout(version="4.1.0", **inputs):
    return {"uses": f"actions/checkout@v{version}", "with": HEAD["with"] | inputs}


@pytest.mark.parametrize(
    ("steps", "is_flaw"),
    [
        ([HEAD, BUILD], True),
        ([HEAD, {"uses": "./.github/actions/setup"}], True),
        ([HEAD, {"run": "CI=1 scripts/check.sh"}], True),
        ([checkout(ref="refs/pull/${{ github.event.number }}/merge"), BUILD], True),
        (
            [checkout(ref="main", repository="${{ github.event.pull_request.head.repo.full_name }}"), BUILD],
            True,
        ),
        ([{"run": "git fetch origin pull/$NUMBER/head:change\ngit checkout change\nmake"}], True),
        ([checkout(path="change"), BUILD | {"working-directory": "change"}], True),
        ([checkout(path="change"), {"run": "cd change\nmake"}], True),
        ([checkout(7, **{"allow-unsafe-pr-checkout": True}), BUILD], True),
        ([checkout(7), BUILD], False),
        ([checkout(path="change"), BUILD], False),
        ([checkout(ref="${{ github.event.pull_request.base.sha }}"), BUILD], False),
        ([BUILD, HEAD, {"run": "git diff --stat origin/main"}], False),
        ([HEAD, {"uses": "actions/checkout@v4"}, BUILD], False),
        ([{"run": "git fetch origin pull/$NUMBER/head\ngit diff FETCH_HEAD\nmake"}], False),
    ],
)
def test_a_checkout_counts_once_code_from_it_runs(project, steps, is_flaw):
    assert found(project, workflow("pull_request_target", *steps)) == CHECKOUT * is_flaw


@pytest.mark.parametrize(
    ("condition", "is_flaw"),
    [
        ("github.event.pull_request.head.repo.full_name == github.repository", False),
        ("${{ !github.event.pull_request.head.repo.fork }}", False),
        ("contains(github.event.pull_request.labels.*.name, 'safe to test')", False),
        (
            """contains(fromJSON('["OWNER", "MEMBER"]'), github.event.pull_request.author_association)""",
            False,
        ),
        ("github.event.pull_request.merged == true", False),
        ("github.event.pull_request.author_association != 'NONE'", True),
        ("github.repository == 'acme/shop'", True),
        ("contains(github.actor, 'bot')", True),
        ("!contains(github.event.pull_request.labels.*.name, 'skip')", True),
        ("github.event.pull_request.merged || github.event.action == 'opened'", True),
        ("${{ github.event.pull_request.merged }} && true", True),
    ],
)
def test_conditions_that_keep_strangers_out(project, condition, is_flaw):
    assert (
        found(project, workflow("pull_request_target", HEAD, BUILD, **{"if": condition}))
        == CHECKOUT * is_flaw
    )


@pytest.mark.parametrize(("condition", "is_flaw"), [("", False), ("always()", True)])
def test_a_job_is_guarded_by_those_that_it_needs(project, condition, is_flaw):
    jobs = {
        "build": {"needs": "gate", "if": condition, "steps": [HEAD, BUILD]},
        "gate": {"if": "github.event.label.name == 'reviewed'"},
    }
    assert found(project, yaml.safe_dump({"on": "pull_request_target", "jobs": jobs})) == CHECKOUT * is_flaw


def test_a_checkout_that_the_action_may_refuse_is_not_called_reachable(project):
    text = workflow("pull_request_target", checkout(4), BUILD)
    assert found(project, text) == [("workflow-untrusted-checkout", "unknown")]


def test_a_commit_is_followed_from_the_answer_of_gh(project):
    script = 'echo "sha=$(gh pr view 1 --json title,headRefOid -q .headRefOid)" >> $GITHUB_OUTPUT'
    steps = {"id": "pull", "run": script}, checkout(7, ref="${{ steps.pull.outputs.sha }}")
    text = workflow("issue_comment", *steps, {"run": "make REV=${{ steps.pull.outputs.sha }}"})
    assert found(project, text) == CHECKOUT


def test_aliases_are_followed(project):
    text = f"on: issues\nenv:\n  A: &greet echo {TITLE}\njobs:\n  a:\n    steps:\n      - run: *greet\n"
    assert found(project, text) == INJECTION


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))
HOSTILE = {
    "line 2: not valid YAML": "on: issues\n\tjobs:",
    "line 1: not valid YAML": "on: \x07",
    "nested more than 64 deep": "[" * 100 + "]" * 100,
    "line 1: ": "[" * 200_000,
    "with aliases written out": BOMB,
    "an alias of nothing": "jobs: &jobs [*jobs]",
    "line 2: a key that": "on: issues\non: push",
    "a second YAML document": "on: push\n---\non: issues",
    "jobs that need each other": "on: issues\njobs: {a: {needs: b}, b: {needs: a}}",
    "an expression that is not valid": workflow("issues", {"run": "${{ a b }}"}),
    "an expression nested": workflow("issues", {"run": "${{" + "(" * 5000}),
}


@pytest.mark.parametrize("reason", HOSTILE)
def test_a_workflow_that_cannot_be_read_makes_the_scan_incomplete(project, reason):
    good = {".github/workflows/good.yml": workflow("push", BUILD)}
    report = project.write({WORKFLOW: HOSTILE[reason]} | good).report()
    [gap] = report["manifest"]["coverage"]["gaps"]
    assert (report["verdict"]["exit_code"], gap["subject"]) == (3, WORKFLOW)
    assert reason in gap["reason"]


def test_actions_that_multiply_calls_are_refused(project):
    files = {
        f"a{n}/action.yml": json.dumps(
            {"name": "x" * 9000, "runs": {"steps": [{"uses": f"./a{n + 1}"}] * 30}}
        )
        for n in range(8)
    }
    assert "called too often" in project.write(files).coverage()["gaps"][0]["reason"]


KEYS = st.sampled_from(["run", "uses", "with", "env", "if", "id", "steps", "needs", "strategy", "matrix"])
SHAPES = st.recursive(
    st.sampled_from([None, 1, "", "./", "actions/checkout@v4", "actions/github-script@v7", TITLE]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(shape=SHAPES, style=st.sampled_from([None, "'", '"', "|", ">"]))
def test_odd_shapes_and_styles_hide_no_flaw(project, shape, style):
    jobs = {"a": {"steps": [{"run": f"echo 🚀\necho {TITLE}"}]}, "b": shape, "c": {"steps": [shape]}}
    text = yaml.safe_dump({"on": "issues", "jobs": jobs}, default_style=style, allow_unicode=True, width=999)
    place = next(f["place"] for f in project.write({WORKFLOW: text}).findings() if f["symbol"] == "a")
    assert text.split("\n")[place["line"] - 1][place["column"] - 1 : place["end_column"] - 1] == TITLE
