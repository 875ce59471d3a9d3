import pytest

MAIN = """%s

int main(int argc, char **argv) {
    char small[8], large[64];
    %s
}
"""

CONSTRUCTS = {
    "a test of one character clears no text": (
        "",
        """char *word = argv[1], *option = argv[2], *at;
        for (at = word; *at; at++) argc++;
        printf(word); // finds format-string
        if (*option == '-') printf(option); // finds format-string
        char first = *option, last;
        if (first == '-') printf(option); // finds format-string
        while ((last = *option++)) argc++;
        printf(option); // finds format-string""",
    ),
    "a loop that refuses all but letters is a check": (
        """static int plain(char *s) { for (; *s; s++) if (!isalnum(*s)) return 0; return 1; }""",
        """char *one = argv[1], *two = argv[2];
        if (!plain(one)) return 1;
        printf(one);
        for (int i = 0; two[i] != 0; i++) { if (!isalpha(two[i]) && two[i] != '_') return 1; }
        printf(two);
        strcpy(small, two); // finds unbounded-copy""",
    ),
    "strtok goes on with its last text": (
        "",
        """char *verb = strtok(argv[1], " "), *rest = strtok(NULL, " "), *saved;
        if (strcmp(verb, "say")) return 1;
        printf(rest); // finds format-string
        strtok(" a b", " ");
        strcpy(large, strtok(NULL, " "));
        strtok_r(argv[2], " ", &saved);
        strcpy(small, strtok_r(NULL, " ", &saved)); // finds unbounded-copy""",
    ),
    "a table's struct need not be in sight": (
        """static void say(char *text) { printf(text); } // finds format-string
        static void shout(char *text) { printf(text); } // finds format-string
        static struct command commands[] = {{"say", say}, {0, 0}};
        static struct { char *name; void (*act)(char *); } others[] = {{"shout", shout}};""",
        """for (struct command *each = commands; each->name; each++) each->run(argv[1]);
        others[argc].act(argv[2]);""",
    ),
    "an address or a set of letters is no command": (
        "",
        """char *host = argv[1], *user = argv[2], *other = argv[3], *a, *b, *c;
        if (inet_pton(AF_INET, host, large) != 1) return 1;
        if (strspn(user, "abcdefgh") != strlen(user)) return 1;
        if (strspn(other, "abc;$ ") != strlen(other)) return 1;
        asprintf(&a, "ping %s", host);
        system(a);
        asprintf(&b, "id %s", user);
        system(b);
        asprintf(&c, "id %s", other);
        system(c); // finds command-injection""",
    ),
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


@pytest.mark.parametrize(
    "code",
    [
        'std::ostringstream line; line << "ls " << name << " -l"; system(line.str().c_str());',
        'std::istringstream in(name); std::string a, b, c; in >> a >> b >> c; system(("ls " + c).c_str());',
        'std::stringstream in(name); std::string a; getline(in, a); system(("ls " + a).c_str());',
        'std::string copy; copy.assign(name); system(("ls " + copy).c_str());',
        'system(std::format("ls {}", name).c_str());',
    ],
)
def test_a_command_is_followed_through_the_texts_of_cpp(check, code):
    body = f"std::string name = argv[1];\n{code} // finds command-injection"
    check({"main.cpp": MAIN % ("", body)})


@pytest.mark.parametrize(
    "use", ['std::ofstream out; out.open("/srv/" + name);', 'fs::remove_all(fs::path("/srv/") / name);']
)
def test_a_path_of_cpp_is_reported_until_it_is_checked(check, use):
    start = "std::string name = argv[1];\n"
    guard = 'if (name.find("..") != std::string::npos) return 1;\n'
    check(
        {
            "open.cpp": MAIN % ("", f"{start}{use} // finds path-traversal"),
            "checked.cpp": MAIN % ("", start + guard + use),
        }
    )


def test_a_smart_pointer_is_its_object_whatever_its_class_is_called(check):
    check(
        {
            "job.hpp": "class job { public: job(std::string text); void run(); std::string text_; };",
            "job.cpp": """job::job(std::string text) : text_(std::move(text)) {}
            void job::run() { printf(text_.c_str()); } // finds format-string""",
            "main.cpp": MAIN % ("", "auto made = std::make_unique<job>(argv[1]); made->run();"),
        }
    )


def test_a_header_that_cpp_may_include_is_wholly_parsed(project):
    guard = "#ifdef __cplusplus\n%s\n#endif\n"
    header = "#ifndef A_H\n" + guard % 'extern "C" {' + "void run(void);\n" + guard % "}" + "#endif\n"
    report = project.write({"a.h": header, "main.c": MAIN % ("", "")}).report()
    assert "syntax error" not in str(report)
