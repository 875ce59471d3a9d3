import pytest

CONTROLLER = """package shop;

import java.io.*;
import java.util.*;
import java.util.function.*;
import org.springframework.web.bind.annotation.*;

@RestController
class Shop {
    %s

    @PostMapping("/drop")
    void drop(@RequestParam String name, int count) throws Exception {
        %s
    }
}
"""

CONSTRUCTS = {
    "a declared number cannot attack": (
        "",
        """new FileReader("slot" + count);
        new FileReader("slot" + name); // finds path-traversal""",
    ),
    "overloads are told apart by their number of arguments": (
        """String pick(String a) { return "fixed"; }
        String pick(String a, String b) { return b; }""",
        """new FileReader(pick(name));
        new FileReader(pick("fixed", name)); // finds path-traversal""",
    ),
    "a list keeps its order": (
        "",
        """List<String> names = new ArrayList<>();
        names.add("first"); names.add(name); names.add("last");
        names.remove(0);
        new FileReader(names.get(1));
        new FileReader(names.get(0)); // finds path-traversal""",
    ),
    "a map keeps its keys": (
        "",
        """Map<String, String> paths = new HashMap<>();
        paths.put("theirs", name); paths.put("ours", "fixed");
        new FileReader(paths.get("ours"));
        for (Map.Entry<String, String> entry : paths.entrySet())
            new FileReader(entry.getValue()); // finds path-traversal""",
    ),
    "a case falls through": (
        "",
        """String path = "fixed";
        switch (count) {
            case 1: path = name;
            case 2: new FileReader(path); break; // finds path-traversal
        }""",
    ),
    "an optional and a stream hold their values": (
        "",
        """new FileReader(Optional.of(name).map(String::trim).orElse("fixed")); // finds path-traversal
        new FileReader(List.of(name).stream().map(each -> "fixed").findFirst().get());""",
    ),
    "a lambda is called through its interface": (
        "",
        """Function<String, String> same = text -> text, fixed = text -> "fixed";
        new FileReader(fixed.apply(name));
        new FileReader(same.apply(name)); // finds path-traversal""",
    ),
    "an anonymous class sees the variable": (
        "",
        """new Thread(new Runnable() {
            public void run() { new File(name).delete(); } // finds path-traversal
        }).start();""",
    ),
    "a builder of the project's own keeps each field": (
        """static class Job {
            private String input, output;
            Job input(String input) { this.input = input; return this; }
            Job output(String output) { this.output = output; return this; }
        }""",
        """Job job = new Job().input("fixed").output(name);
        new FileReader(job.input);
        new FileWriter(job.output); // finds path-traversal""",
    ),
    "a constructor hands on to its base": (
        """static class Base { final String path; Base(String path) { this.path = path; } }
        static class Draft extends Base { Draft(String path) { super(path); } }""",
        "new FileReader(new Draft(name).path); // finds path-traversal",
    ),
    "indexOf tells whether a text has another": (
        "",
        """if (name.indexOf("..") != -1) {
            new FileReader("/srv/" + name); // finds path-traversal
            return;
        }
        new FileWriter("/srv/" + name);""",
    ),
    "a parser is safe only with both kinds of entity off": (
        "",
        """var reader = new org.dom4j.io.SAXReader();
        reader.setFeature("http://xml.org/sax/features/external-general-entities", false);
        reader.read(new StringReader(name)); // finds xxe
        reader.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
        reader.read(new StringReader(name));""",
    ),
    "an enum's value is one of its own": (
        "enum Kind { CSV, PDF }",
        """new FileReader("report." + Kind.valueOf(name));
        new FileReader("report." + name); // finds path-traversal""",
    ),
    "a loop that escapes each character cleans the text": (
        """javax.naming.directory.DirContext directory;
        static String escaped(String text) {
            StringBuilder result = new StringBuilder();
            for (char each : text.toCharArray()) {
                switch (each) {
                    case '*' -> result.append("%2a");
                    case '(' -> result.append("%28");
                    case ')' -> result.append("%29");
                    default -> result.append(each);
                }
            }
            return result.toString();
        }""",
        """directory.search("ou=a", "(uid=" + escaped(name) + ")", null);
        directory.search("ou=a", "(uid=" + name + ")", null); // finds ldap-injection""",
    ),
}


@pytest.mark.parametrize("construct", CONSTRUCTS)
def test_construct(check, construct):
    check({"Shop.java": CONTROLLER % CONSTRUCTS[construct]})


def test_annotation_stands_for_the_mapping_that_it_bears(check):
    check(
        {
            "Action.java": """
                import org.springframework.web.bind.annotation.PostMapping;
                @java.lang.annotation.Documented @PostMapping
                @interface Action { String value(); }
            """,
            "Shop.java": """
                class Shop {
                    @Action("/drop")
                    void drop(String name) { new java.io.File(name).delete(); } // finds path-traversal
                    void clean(String name) { new java.io.File(name).delete(); }
                }
            """,
        }
    )


def test_algorithm_is_read_from_the_properties_and_not_from_its_default(check):
    check(
        {
            "app.properties": "old.cipher = DES\nnew.cipher = AES/GCM/NoPadding\n",
            "Ciphers.java": """
                import javax.crypto.Cipher;
                class Ciphers {
                    void make(java.util.Properties all) throws Exception {
                        Cipher.getInstance(all.getProperty("new.cipher", "DES"));
                        Cipher.getInstance(all.getProperty("old.cipher", "ChaCha20")); // finds weak-cipher
                    }
                }
            """,
        }
    )


def test_jsp_is_not_passed_as_read(project):
    report = project.write({"index.jsp": '<%= request.getParameter("name") %>\n'}).report()
    assert report["verdict"]["exit_code"] == 3


def test_logging_an_object_does_not_show_its_fields(check):
    members = """static class User { String password; }
        org.slf4j.Logger log;
        void note(String password) {
            User user = new User();
            user.password = password;
            log.debug("made {}", user);
            log.debug("made {}", user.password); // finds secret-logged
        }"""
    check({"Shop.java": CONTROLLER % (members, "")})
