"""`--pr`, against a bare remote and a stand-in `gh`."""

import json

OPEN = {"url": "u", "state": "OPEN", "headRefName": "work", "baseRefName": "main", "isCrossRepository": False}


def pushed(team):
    return team.git("ls-remote", "origin", "work").partition("\t")[0]


def test_first_pushed_commit_opens_one_draft_that_later_commits_update(team, host):
    team.plan(team.task("a", outcome="Tell @everyone"), team.task("b", needs=["a"]))
    team.script("b", "await pull request; echo done > b.txt")
    team.run("--pr")
    (pull,) = host()
    assert (pull["isDraft"], pull["headRefName"], pull["baseRefName"]) == (True, "work", "main")
    assert "`@everyone`" in pull["body"]
    assert pushed(team) == team.git("rev-parse", "HEAD")


def test_branch_with_pushed_work_gets_its_draft_before_any_worker_starts(team, host):
    team.project.commit({"earlier.txt": "x"}).git("push", "origin", "work")
    team.plan("a")
    team.run("--pr")
    assert team.log == ["pull request", "repair a"]


def test_open_pull_request_is_reused_but_not_a_closed_one_or_a_forks(team, host):
    others = [OPEN | {"state": "CLOSED"}, OPEN | {"isCrossRepository": True}]
    (team.stage / "pulls.json").write_text(json.dumps([*others, OPEN | {"url": "ours"}]))
    team.plan("a")
    assert (team.run("--pr")["pull_request"], len(host())) == ("ours", 3)


def test_no_empty_commit_is_made_or_pushed_to_open_a_pull_request(team, host):
    team.project.commit()
    team.plan("a")
    team.script("a", "exit 1")
    team.run("--pr", ends=1)
    assert (team.commits(), pushed(team), host()) == ([""], "", [])


def test_nothing_is_pushed_unasked(team, host):
    team.plan("a")
    team.run()
    assert (pushed(team), host()) == ("", [])


def test_base_branch_itself_or_a_missing_base_is_refused_before_any_work(team, host):
    team.plan("a", base="release")
    assert 'no branch "release"' in team.refusal("--pr")
    team.plan("a")
    team.git("switch", "main")
    assert "would push to main itself" in team.refusal("--pr")
    assert team.log == []


def test_refused_push_leaves_the_run_unfinished_until_it_goes_through(team, host):
    hook = team.stage.parent / "remote.git/hooks/pre-receive"
    hook.write_text("#!/bin/sh\necho closed today; exit 1\n")
    hook.chmod(0o755)
    team.plan("a")
    assert "closed today" in team.run("--pr", ends=3)["push_failure"]
    hook.unlink()
    team.run("--pr")
    assert team.log == ["repair a", "pull request"]
