"""Real commits and pushes, through the hooks that `init` installs."""

import shutil
from pathlib import Path

import pytest
import yaml

CHECKOUT = Path(__file__).parents[3]


def attempt(project, *arguments):
    done = project.git(*arguments, check=False)
    return done.returncode == 0, done.stdout + done.stderr


def commit(project, *arguments):
    return attempt(project, "commit", "--message=Work", *arguments)


def script(project, path, text):
    (project.write({path: text}).root / path).chmod(0o755)


@pytest.fixture
def remote(shop, tmp_path):
    shop.git("init", "--bare", tmp_path / "remote.git")
    shop.git("remote", "add", "origin", tmp_path / "remote.git")
    shop.git("push", "origin", "main")


def test_commit_is_judged_by_what_it_holds(shop, monkeypatch):
    script(shop, ".git/hooks/pre-commit", "#!/bin/sh\nexec touch ran")
    shop.run("init", "pre-commit")
    # As a graphical client would have it.
    monkeypatch.setenv("PATH", f"{Path(shutil.which('git')).parent}:/bin")
    shop.write({"app.py": shop.UNGUARDED})
    passed, output = commit(shop, "--all")
    assert not passed
    assert "tools.py:4" in output

    shop.git("add", "app.py")
    shop.write({"app.py": shop.GUARDED, "my tööls.txt": "more"})
    assert not commit(shop)[0]
    assert commit(shop, "my tööls.txt")[0]
    assert (shop.root / "ran").exists()


def test_commit_in_a_linked_work_tree_with_a_detached_head(shop, tmp_path):
    shop.run("init", "pre-commit")
    shop.git("worktree", "add", "--detach", tmp_path / "other tree")
    shop.root = tmp_path / "other tree"
    assert "tools.py:4" in commit(shop.write({"app.py": shop.UNGUARDED}), "--all")[1]


def test_first_commit_brings_the_baseline_that_excuses_it(shop):
    shutil.rmtree(shop.root / ".git")
    shop.write({"app.py": shop.UNGUARDED}).git("init")
    shop.run("init", "--yes")
    shop.git("add", "*.py")
    assert not commit(shop)[0]
    shop.git("add", "--all")
    assert commit(shop)[0]


def test_merge_is_not_blamed_for_what_the_other_branch_holds(shop):
    shop.git("switch", "--create", "other")
    shop.commit({"app.py": shop.UNGUARDED}).git("switch", "main")
    shop.commit({"notes.txt": "x"}).run("init", "pre-commit")
    shop.git("merge", "--no-commit", "other")
    assert commit(shop)[0]


def test_push_is_judged_by_what_the_remote_lacks(shop, remote):
    script(shop, ".git/hooks/pre-push", "#!/bin/bash\ncat >> .git/refs-seen")
    shop.run("init", "pre-push")
    shop.git("branch", "clean")
    shop.commit({"app.py": shop.UNGUARDED}).write({"app.py": shop.GUARDED})
    for refs in (["main"], ["clean", "main:new-branch"]):
        passed, output = attempt(shop, "push", "origin", *refs)
        assert not passed
        assert "tools.py:4" in output
    assert attempt(shop, "push", "origin", "clean")[0]
    assert attempt(shop, "push", "origin", ":clean")[0]
    assert attempt(shop.commit(), "push", "origin", "main")[0]
    assert len((shop.root / ".git/refs-seen").read_text().splitlines()) == 3


def test_push_is_not_blamed_for_a_merge_of_what_the_remote_has(shop, remote):
    shop.git("switch", "--create", "topic")
    shop.commit({"notes.txt": "x"}).git("push", "origin", "topic")
    shop.git("switch", "main")
    shop.commit({"app.py": shop.UNGUARDED}).git("push", "origin", "main")
    shop.git("switch", "topic")
    shop.git("merge", "main")
    shop.run("init", "pre-push")
    passed, output = attempt(shop, "push", "origin", "topic")
    assert passed
    assert "no new findings" in output


def test_hooks_for_the_pre_commit_framework(shop, remote):
    """The framework would build an environment for them; here they run in that of the tests."""
    from pre_commit.clientlib import load_manifest
    from pre_commit.main import main

    hooks = [hook | {"language": "system"} for hook in load_manifest(CHECKOUT / ".pre-commit-hooks.yaml")]
    shop.commit({".pre-commit-config.yaml": yaml.safe_dump({"repos": [{"repo": "local", "hooks": hooks}]})})
    assert main(["install", "--hook-type=pre-commit", "--hook-type=pre-push"]) == 0
    assert "tools.py:4" in commit(shop.write({"app.py": shop.UNGUARDED}), "--all")[1]
    passed, output = attempt(shop.commit(), "push", "origin", "main")
    assert not passed
    assert "tools.py:4" in output


def test_init_joins_a_pre_commit_framework_that_is_installed(shop):
    from pre_commit.main import main

    shop.commit({".pre-commit-config.yaml": "repos: []  # None yet.\nfail_fast: true\n"})
    main(["install"])
    shop.run("init", "pre-commit")
    assert "Nothing to change" in shop.run("init", "pre-commit").stdout
    assert "tools.py:4" in commit(shop.write({"app.py": shop.UNGUARDED}), "--all")[1]


@pytest.fixture(autouse=True)
def framework_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
