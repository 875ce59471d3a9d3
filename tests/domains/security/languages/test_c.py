import pytest

MAIN = """%s

int main(int argc, char **argv) {
    char small[8], large[64];
    %s
}
"""

CONSTRUCTS = {
    "a buffer made to measure has room": (
        "",
        """char *copy = malloc(strlen(argv[1]) + 1);
        strcpy(copy, argv[1]);
        strcpy(small, copy); // finds unbounded-copy""",
    ),
    "a text fits where its buffer would": (
        "",
        """fgets(small, sizeof small, stdin);
        strcpy(large, small);
        strcpy(small, large); // finds unbounded-copy""",
    ),
    "the user may name a file or a program": (
        "",
        """fopen(argv[1], "r");
        system(getenv("EDITOR"));
        execvp(argv[1], argv + 1);
        printf(argv[2]); // finds format-string""",
    ),
    "a goto skips what lies before its label": (
        "",
        """if (strlen(argv[1]) > 7) goto refuse;
        strcpy(small, argv[1]);
        return 0;
        refuse:
        strcpy(large, argv[1]); // finds unbounded-copy""",
    ),
    "each branch of a conditional may be compiled": (
        "",
        """#ifdef _WIN32
        return 0;
        #else
        printf(argv[1]); // finds format-string
        #endif
        #if 0
        printf(argv[2]);
        #endif""",
    ),
    "a conditional may cut a statement in two": (
        "",
        """#ifdef STRICT
        if (argc == 2) {
        #else
        if (argc > 1) {
        #endif
            printf(argv[1]); // finds format-string
        }""",
    ),
    "a callee fills its caller's pointer": (
        "static void pick(char **into, char **from) { *into = from[1]; }",
        """char *chosen;
        pick(&chosen, argv);
        printf(chosen); // finds format-string""",
    ),
    "a struct keeps its fields apart": (
        "struct options { char *format; char *name; };",
        """struct options options = {.format = "%s", .name = argv[1]};
        printf(options.format, options.name);
        printf(options.name); // finds format-string""",
    ),
    "a macro beside a literal is part of the format": (
        "",
        """printf("%" PRIu64 " %s", 1, argv[1]);
        printf(argv[1]); // finds format-string""",
    ),
}


@pytest.mark.parametrize("construct", CONSTRUCTS)
def test_construct(check, construct):
    check({"main.c": MAIN % CONSTRUCTS[construct]})


def test_static_function_belongs_to_its_file(check):
    check(
        {
            "main.c": "int main(int argc, char **argv) { show(argv[1]); }\n",
            "show.c": "void show(char *text) { printf(text); } // finds format-string\n",
            "other.c": "static void show(char *text) { printf(text); }\n",
        }
    )


def test_method_defined_outside_its_class_sees_its_members(check):
    check(
        {
            "job.h": "class Job { public: Job(std::string host); void run(); std::string host_; };\n",
            "job.cc": """
                Job::Job(std::string host) : host_(host) {}
                void Job::run() { system(("ping " + host_).c_str()); } // finds command-injection
            """,
            "main.cc": "int main(int argc, char **argv) { Job job(argv[1]); job.run(); }\n",
        }
    )


@pytest.mark.parametrize(("source", "exit_code"), [("argv[1]", 1), ('getenv("HOME")', 0)])
def test_overflow_blocks_unless_it_needs_the_environment(check, source, exit_code):
    report = check({"main.c": MAIN % ("", f"strcpy(small, {source}); // finds unbounded-copy")})
    assert report["verdict"]["exit_code"] == exit_code


def test_memory_lifetimes_are_a_blind_spot(project):
    assert "use-after-free" in project.write({"main.c": MAIN % ("", "")}).scan("--all").output
