"""The coverage meter, the critic that ranks its gaps, and the blind spots that scans read from it."""

import json

import pytest


def squares(lab, class_, *arguments):
    return next(
        row["squares"] for row in lab.result("coverage", *arguments)["rows"] if row["class"] == class_
    )


def work(lab, *arguments):
    items = lab.result("critic", *arguments)["work"]
    return [(item["class"], item["kind"], list(item["evidence"]), item["band"]) for item in items]


def blind_spots(lab, files, *arguments):
    spots = json.loads(lab.scan(files, "--format=json", *arguments).stdout)["manifest"]["blind_spots"]
    return [(spot["class"], spot["kind"], spot["languages"]) for spot in spots]


def test_five_pairs_measure_a_square_and_known_misses_count(lab):
    lab.detector()
    lab.several(4)
    assert squares(lab, "evaluation")["python"]["state"] == "unmeasured"
    lab.cell("exec", known_miss=True)
    python, go = squares(lab, "evaluation").values()
    assert (python["state"], python["recall"], python["pairs"]) == ("measured", 0.8, 5)
    assert go["state"] == "no-detector"
    assert "80% of 5" in lab.bench("coverage").stdout


def test_copies_of_a_cell_count_once(lab):
    lab.detector()
    for number in range(5):
        code = f"def total{number}(text{number}):  # {'Word ' * number}\n    return {{}}( text{number})\n"
        lab.cell(twins={"vuln.py": code.format("eval"), "safe.py": code.format("float")})
    assert squares(lab, "evaluation")["python"]["pairs"] == 1


def test_model_is_credited_only_by_a_run_of_it(lab):
    lab.detector(lab.rule("early", "ordering"), name="model", band=2)
    lab.several(5, class_="ordering", rule=None)
    assert squares(lab, "ordering")["python"]["state"] == "unmeasured"
    assert ("ordering", "not-run", ["python"], 2) in work(lab)
    assert squares(lab, "ordering", "--llm")["python"]["state"] == "measured"


def test_rule_in_shadow_is_no_detector(lab):
    lab.detector(lab.rule(keys={"status": "shadow"}))
    lab.several(5)
    assert squares(lab, "evaluation")["python"]["state"] == "no-detector"


def test_heat_map_is_one_file_in_which_titles_stay_text(lab):
    lab.detector()
    lab.several(5)
    assert lab.bench("coverage", "--output", "map.html").exit_code == 0
    page = (lab.root / "map.html").read_text()
    assert "<b>100%</b><small>5 of 5</small>" in page
    assert "Text run as &lt;code&gt;" in page
    assert not any(mark in page for mark in ("<script", "src=", "href=", "url("))


def test_critic_ranks_gaps_and_routes_them(lab):
    lab.detector()
    assert work(lab) == [
        ("ordering", "no-detector", ["python", "go"], 2),
        ("evaluation", "no-detector", ["go"], 3),
        ("evaluation", "no-cells", ["python"], 3),
        ("naming", "no-detector", ["python", "go"], 1),
    ]
    assert "| 1 | `ordering` | no detector |" in lab.bench("critic").stdout


@pytest.mark.parametrize(
    ("caught", "missed", "kinds"),
    [(2, 0, ["too-few-cells"]), (3, 2, ["low-recall"]), (0, 3, ["contradicted-claim"]), (5, 0, [])],
)
def test_critic_tells_the_kinds_of_gap_apart(lab, caught, missed, kinds):
    lab.detector()
    lab.several(caught)
    lab.several(missed, "exec", known_miss=True)
    assert [
        kind for name, kind, where, _ in work(lab) if (name, where) == ("evaluation", ["python"])
    ] == kinds


def test_miss_across_files_goes_up_from_band_1_to_band_2(lab):
    twins = {"vuln/a.py": "import b\nb.get()\n", "vuln/b.py": "get = print\n", "safe/a.py": "print()\n"}
    lab.cell(class_="naming", rule=None, twins=twins, file="a.py")
    assert ("naming", "no-detector", ["python"], 2) in work(lab)


def test_critic_ranks_by_what_a_scanned_repository_contains(lab):
    lab.detector()
    lab.scan({"app.py": "eval(input())\n"}, "--output", "scan.json")
    assert [item[:3] for item in work(lab, "--scan", "scan.json")] == [
        ("evaluation", "no-cells", ["python"]),
        ("ordering", "no-detector", ["python"]),
        ("naming", "no-detector", ["python"]),
    ]
    assert "app.py: not a scan's report" in lab.refusal("critic", "--scan", "target/app.py")


def test_scan_names_the_blind_spots_of_its_own_languages(lab):
    lab.detector(lab.rule(), lab.rule("vague", "naming", regex="stuff"))
    lab.several(5)
    python = {"app.py": "print('hello')\n"}
    assert ("evaluation", "unmeasured", ["python"]) in blind_spots(lab, python)
    lab.result("run", "--update")
    assert blind_spots(lab, python) == [
        ("naming", "unmeasured", ["python"]),
        ("ordering", "no-detector", ["python"]),
    ]
    report = lab.scan({"main.go": "package main\n"}).stdout
    assert "Blind spots    no detector for evaluation (go), naming (go), ordering\n" in report
    assert "unmeasured: naming (python)\n" in report
    assert "Blind spots: no detector for" in lab.scan({}, "--format=sarif").stdout


def test_class_is_blind_if_it_is_mostly_missed_or_its_detector_is_skipped(lab):
    lab.detector()
    lab.detector(lab.rule("vague", "naming", regex="stuff"), name="names")
    lab.several(2)
    lab.several(3, "exec", known_miss=True)
    lab.result("run", "--update")
    assert ("evaluation", "weak", ["python"]) in blind_spots(lab, {"app.py": "pass\n"})
    assert ("evaluation", "no-detector", ["python"]) in blind_spots(lab, {}, "--skip=lines")
