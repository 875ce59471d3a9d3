import json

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
    "Lombok's builder keeps its fields apart": (
        """@lombok.Getter @lombok.experimental.SuperBuilder static class Base { String home; }
        @lombok.Getter @lombok.experimental.SuperBuilder static class Job extends Base { String label; }""",
        """Job job = Job.builder().home(name).label("nightly").build();
        new FileReader(job.getLabel());
        new FileReader(job.toBuilder().label("daily").build().getHome()); // finds path-traversal""",
    ),
    "Lombok's constructor takes the final fields": (
        "@lombok.Data static class Job { String label; final String home; }",
        """new FileReader(new Job(name).getLabel());
        new FileReader(new Job(name).getHome()); // finds path-traversal""",
    ),
    "Lombok's setters may be chained": (
        "@lombok.Data static class Job { String label; String home; }",
        """new FileReader(new Job().setLabel("a").setHome(name).getHome()); // finds path-traversal""",
    ),
    "a record keeps its own constructor beside others": (
        """record Job(String home, String label) { Job(String home) { this(home, "nightly"); } }
        record Slot(String id) { Slot { if (!id.matches("[a-z]+")) throw new Error(); } }""",
        """new FileReader(new Job(name).label());
        new FileReader(new Job(name).home()); // finds path-traversal
        new FileReader(new Slot(name + "a").id());""",
    ),
    "a check of a getter is a check of its field": (
        """static class Form { String slot, note; String getSlot() { return slot; } }
        void validate(Form form) { if (!form.getSlot().matches("[a-z]+")) throw new Error(); }
        @PostMapping("/here") void here(Form form) throws Exception {
            if (Set.of("a", "b").contains(form.getSlot())) new FileReader(form.getSlot());
            new FileReader(form.getSlot()); // finds path-traversal
        }
        @PostMapping("/there") void there(Form form) throws Exception {
            validate(form);
            new FileReader(form.getSlot());
            new FileReader(form.note); // finds path-traversal
        }""",
        "",
    ),
    "a future gives what its supplier made": (
        "",
        """var later = java.util.concurrent.CompletableFuture.supplyAsync(() -> name);
        new FileReader(later.thenApply(text -> text + ".txt").join()); // finds path-traversal""",
    ),
    "a shell's script takes its arguments as they are": (
        "",
        """new ProcessBuilder("sh", "/opt/report.sh", name);
        new ProcessBuilder("sudo", "sh", "-c", name); // finds command-injection""",
    ),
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
    "overloads are told apart by a base class, and instanceof by the class that was made": (
        """static class Base {} static class Other {}
        static class Plain extends Base { String text; Plain(String text) { this.text = text; } }
        static class Raw extends Base { String text; Raw(String text) { this.text = text; } }
        void open(Other other) throws Exception { new FileReader(other.text); }
        void open(Base base) throws Exception { if (base instanceof Raw raw) new FileReader(raw.text); }
        void read(Base base) throws Exception {
            if (base instanceof Raw raw) new FileReader(raw.text); // finds path-traversal
        }""",
        "open(new Plain(name)); read(new Raw(name));",
    ),
    "the container has resolved the dots of a path, and left its first slash": (
        """jakarta.servlet.http.HttpServletRequest request;
        java.nio.file.Path base;""",
        """new FileReader("files" + request.getPathInfo());
        new FileReader(base.resolve(request.getPathInfo().substring(1)));
        new FileReader(base.resolve(request.getPathInfo())); // finds path-traversal""",
    ),
    "an assertion of a library is a check": (
        "",
        """new FileReader("old/" + name); // finds path-traversal
        org.springframework.util.Assert.isTrue(name.matches("[a-z]+"), "not a name");
        new java.net.URL(name).openStream();""",
    ),
    "a parameter of the request does not go to the overload for an object": (
        """static class Theme { String file; }
        jakarta.servlet.http.HttpServletRequest request;
        void load(Theme theme) throws Exception { new FileReader(theme.file); }
        void load(String id) throws Exception { new java.net.URL(id).openStream(); } // finds ssrf""",
        'load(request.getParameter("theme"));',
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


ORDERS = """package shop;

import org.springframework.web.bind.annotation.*;

@RestController
class Orders {
    OrderMapper mapper;

    @GetMapping("/orders")
    void list(String name, String order, int page, Search search, @RequestParam java.util.List<String> ids) {
        %s
    }
}

class Search { String column; int limit; }
"""


def test_mybatis_annotation_pastes_only_what_has_a_dollar(check):
    mapper = """package shop;
        import org.apache.ibatis.annotations.*;
        interface OrderMapper {
            @Select("SELECT * FROM orders WHERE name = #{name} LIMIT ${page}")
            Object bound(@Param("name") String text, @Param("page") int page);
            @Select({"SELECT * FROM orders", "ORDER BY ${order}"}) // finds sql-injection
            Object sorted(@Param("order") String text);
            @Select("SELECT * FROM ${prefix}orders WHERE name = #{name}")
            Object configured(String name);
        }"""
    calls = "mapper.bound(name, page); mapper.sorted(order); mapper.configured(name);"
    check({"Orders.java": ORDERS % calls, "OrderMapper.java": mapper})


def test_mybatis_xml_implements_its_interface(check):
    mapper = """package shop;
        interface OrderMapper {
            Object search(Search search);
            Object among(java.util.List<String> ids);
            Object named(String name, String order);
            Object like(String name);
        }"""
    xml = """<?xml version="1.0" encoding="UTF-8"?>
        <!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "mybatis-3-mapper.dtd">
        <mapper namespace="shop.OrderMapper">
          <sql id="sorting">ORDER BY ${order}</sql> // finds sql-injection
          <sql id="columns">${name}.id</sql>
          <select id="search">
            SELECT * FROM café WHERE total &lt; 5 <if test="limit > 0">LIMIT ${limit}</if>
            <![CDATA[ ORDER BY ${column} ]]> // finds sql-injection
          </select>
          <select id="among">
            SELECT * FROM orders WHERE id IN <foreach collection="list" item="id">#{id}
            ${id}</foreach> // finds sql-injection
          </select>
          <select id="named">
            SELECT <include refid="columns"><property name="name" value="o"/></include>
            FROM orders o WHERE name = #{name} <!-- ${name} --> <include refid="sorting"/>
          </select>
          <select id="like">
            <bind name="pattern" value="'%' + name + '%'"/>
            SELECT * FROM orders WHERE name LIKE '${pattern}' // finds sql-injection
          </select>
        </mapper>"""
    calls = "mapper.search(search); mapper.among(ids); mapper.named(name, order); mapper.like(name);"
    check({"Orders.java": ORDERS % calls, "OrderMapper.java": mapper, "mappers/orders.xml": xml})


@pytest.mark.parametrize(
    "body",
    [
        '<select id="a">SELECT',
        '<sql id="a"><include refid="a"/></sql><select id="b"><include refid="a"/></select>',
    ],
)
def test_broken_mapper_is_listed(project, body):
    project.write(
        {"Shop.java": CONTROLLER % ("", ""), "m.xml": f'<mapper namespace="shop.M">{body}</mapper>'}
    )
    assert "m.xml" in json.dumps(project.report()["manifest"]["coverage"])


def test_bean_validation_confines_only_what_is_validated(check):
    check(
        {
            "Files.java": """
                import jakarta.validation.Valid;
                import jakarta.validation.constraints.*;
                import java.io.FileReader;
                import org.springframework.validation.BindingResult;
                import org.springframework.web.bind.annotation.*;

                record Page(@Pattern(regexp = "[a-z]+") String name, @NotBlank String title) {}

                @lombok.Data
                class Book {
                    static final String SLUG = "[a-z-]+";
                    @Pattern(regexp = SLUG) String slug;
                    @Pattern(regexp = "[a-z./]+") String folder;
                    @Email String author;
                    @Valid Page first;
                    Page last;
                }

                class Files {
                    @PostMapping("/a") void checked(@Valid @RequestBody Book book) throws Exception {
                        new FileReader(book.getSlug());
                        new FileReader(book.getFirst().name());
                        new FileReader(book.getFolder()); // finds path-traversal
                    }
                    @PostMapping("/b") void address(@Valid @RequestBody Book book) throws Exception {
                        new FileReader(book.getAuthor()); // finds path-traversal
                    }
                    @PostMapping("/c") void inner(@Valid @RequestBody Book book) throws Exception {
                        new FileReader(book.getLast().name()); // finds path-traversal
                    }
                    @PostMapping("/d") void unchecked(@RequestBody Page page) throws Exception {
                        new FileReader(page.name()); // finds path-traversal
                    }
                    @PostMapping("/e") void unread(@Valid Page page, BindingResult result) throws Exception {
                        new FileReader(page.name()); // finds path-traversal
                    }
                    @PostMapping("/f") void heeded(@Valid Page page, BindingResult result) throws Exception {
                        if (!result.hasErrors()) new FileReader(page.name());
                    }
                    @GetMapping("/g") void lone(@Pattern(regexp = "[a-z]+") String name) throws Exception {
                        new FileReader(name);
                    }
                }
            """
        }
    )


def test_route_of_an_interface_is_served_by_its_class_and_a_client_has_none(check):
    check(
        {
            "Files.java": """
                import org.springframework.web.bind.annotation.*;
                interface FilesApi { @DeleteMapping("/files") void drop(@RequestParam String name); }
                class Files implements FilesApi {
                    public void drop(String name) { new java.io.File(name).delete(); } // finds path-traversal
                }
                @FeignClient("store")
                interface Store { @DeleteMapping("/files") void drop(@RequestParam String name); }
                class LocalStore implements Store {
                    public void drop(String name) { new java.io.File(name).delete(); }
                }
            """
        }
    )


@pytest.mark.parametrize("has_firewall", [True, False])
def test_firewall_keeps_line_breaks_out_of_the_path(check, has_firewall):
    security = "import org.springframework.security.config.annotation.web.builders.HttpSecurity;"
    members = f"""org.slf4j.Logger log;
        @GetMapping("/{{id}}") void show(@PathVariable String id, @RequestParam String note) {{
            log.info(id); {"" if has_firewall else "// finds log-injection"}
            log.info(note); // finds log-injection
        }}"""
    check({"Shop.java": CONTROLLER % (members, ""), "Security.java": security * has_firewall + "class S {}"})


def test_query_wrapper_binds_values_and_pastes_the_rest(check):
    body = """var query = new com.baomidou.mybatisplus.core.conditions.query.QueryWrapper<Object>();
        query.eq("name", name).apply("day = {0}", name);
        query.eq("name", name).last("ORDER BY " + name); // finds sql-injection"""
    check({"Shop.java": CONTROLLER % ("", body)})


def test_services_that_ask_for_nothing_are_reported(check):
    daemon = """import javax.management.remote.JMXConnectorServerFactory;
        import org.h2.tools.Server;
        class Daemon {
            void start(Object url, java.util.Map<String, ?> logins) throws Exception {
                JMXConnectorServerFactory.newJMXConnectorServer(url, logins, null);
                JMXConnectorServerFactory.newJMXConnectorServer(url, null, null); // finds open-remote-service
                Server.createWebServer("-web");
                Server.createWebServer("-web", "-webAllowOthers"); // finds open-remote-service
            }
        }"""
    check({"Daemon.java": daemon})
