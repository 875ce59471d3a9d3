import json

SPRING = "import org.springframework.web.bind.annotation.*;\n"
JAX_RS = "import jakarta.ws.rs.*; import jakarta.ws.rs.container.*; import jakarta.annotation.security.*;\n"
SERVLET = "import jakarta.servlet.*; import jakarta.servlet.http.*;\n"


def security(*chains):
    methods = [
        f"void chain{number}(HttpSecurity http) {{ http{each}; }}" for number, each in enumerate(chains)
    ]
    return f"class Security {{ {' '.join(methods)} }}"


def controller(name, *paths):
    methods = [f'@GetMapping("{path}") void get{number}() {{}}' for number, path in enumerate(paths)]
    return f"{SPRING} @RestController class {name} {{ {' '.join(methods)} }}"


def test_a_chain_decides_only_for_its_own_paths(guards):
    chains = security(
        '.authorizeHttpRequests(rules -> rules.anyRequest().hasRole("USER"))',
        '.securityMatcher("/api/**").authorizeHttpRequests(rules -> rules'
        '.requestMatchers(antMatcher("/api/status")).permitAll().anyRequest().hasRole("PARTNER"))',
    )
    assert guards(
        {"Security.java": chains, "Shop.java": controller("Shop", "/api/status", "/api/stock", "/cart")}
    ) == {
        "GET /api/status": [],
        "GET /api/stock": ["hasRole: project default, role"],
        "GET /cart": ["hasRole: project default, authentication"],
    }


def test_each_module_of_a_build_has_its_own_rules(guards):
    files = {}
    for module, need in (("back", 'hasRole("STAFF")'), ("front", "authenticated()")):
        source = f"{module}/src/main"
        files[f"{source}/java/MainApplication.java"] = f"package {module}; " + controller(
            "Main", f"/{module}"
        )
        files[f"{source}/java/Security.java"] = f"package {module}; " + security(
            f".authorizeRequests().anyRequest().{need}"
        )
        files[f"{source}/resources/application.yml"] = "{}"
    assert guards(files) == {
        "GET /back": ["hasRole: project default, role"],
        "GET /front": ["authenticated: project default, authentication"],
    }


def test_a_controller_serves_the_routes_of_its_interface_under_each_of_their_paths(guards):
    api = """interface OrdersApi {
        @DeleteMapping({"/orders/{id}", "/bills/{id}"}) void drop(@PathVariable long id);
    }"""
    orders = """@RestController @RequestMapping(path = Orders.ROOT) class Orders implements OrdersApi {
        static final String ROOT = "/v1";
        @Override @Secured("ROLE_ADMIN") public void drop(long id) {}
    }"""
    assert guards({"OrdersApi.java": SPRING + api, "Orders.java": SPRING + orders}) == {
        "DELETE /v1/orders/{id}": ["Secured: decorator, role"],
        "DELETE /v1/bills/{id}": ["Secured: decorator, role"],
    }


def test_resources_inherit_routes_and_a_filter_spares_the_public_ones(guards):
    files = {
        "BaseResource.java": 'abstract class BaseResource { @GET @Path("{id}") public void one() {} }',
        "CarResource.java": '@Path("cars") class CarResource extends BaseResource {}',
        "VanResource.java": """@Path("vans") class VanResource extends BaseResource {
            @PermitAll @GET @Path("{id}") public void one() {}
        }""",
        "Door.java": """class Door implements ContainerRequestFilter {
            ResourceInfo resource;
            public void filter(ContainerRequestContext context) {
                if (context.getMethod().equals("OPTIONS")) return;
                if (resource.getResourceMethod().isAnnotationPresent(PermitAll.class)) return;
                if (context.getSecurityContext().getUserPrincipal() == null)
                    throw new NotAuthorizedException("");
            }
        }""",
    }
    assert guards({path: JAX_RS + text for path, text in files.items()}) == {
        "GET /cars/{id}": ["Door: project default, authentication"],
        "GET /vans/{id}": [],
    }


def test_web_xml_gives_servlets_and_filters_their_paths(guards):
    servlet = "class %s extends HttpServlet { void doGet(HttpServletRequest a, HttpServletResponse b) {} }"
    door = """class Door extends HttpFilter {
        void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain) {
            if (request.getUserPrincipal() == null) response.sendError(401);
            else chain.doFilter(request, response);
        }
    }"""
    entry = (
        "<{0}><{0}-name>{1}</{0}-name><{0}-class>shop.{1}</{0}-class></{0}>"
        "<{0}-mapping><{0}-name>{1}</{0}-name><url-pattern>{2}</url-pattern></{0}-mapping>"
    )
    mapped = [
        ("servlet", "Home", "/home"),
        ("servlet", "Till", "/staff/till"),
        ("filter", "Door", "/staff/*"),
    ]
    entries = "".join(entry.format(*each) for each in mapped)
    files = {
        "Home.java": SERVLET + servlet % "Home",
        "Till.java": SERVLET + servlet % "Till",
        "Door.java": SERVLET + door,
        "WEB-INF/web.xml": f'<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee">{entries}</web-app>',
    }
    assert guards(files) == {"GET /home": [], "GET /staff/till": ["Door: project default, authentication"]}


def test_a_call_goes_to_the_overload_that_takes_its_arguments(surface):
    shop = """@RestController class Shop {
        org.springframework.jdbc.core.JdbcTemplate jdbc;
        void clear() { jdbc.update("DELETE FROM carts"); }
        void clear(long id) { jdbc.update("DELETE FROM items WHERE id = ?", id); }
        @PostMapping("/clear") void post(@RequestParam long id) { clear(id); }
    }"""
    listing = json.dumps(surface({"Shop.java": SPRING + shop})["routes"])
    assert ("items" in listing, "carts" in listing) == (True, False)


def test_rules_may_stand_in_a_helper_and_have_wildcards_inside(guards):
    chain = """import static shop.Paths.*;
    class Security {
        void chain(HttpSecurity http) { http.authorizeHttpRequests(Security::rules); }
        static void rules(Registry all) { all.requestMatchers(SHOPS + "/*/till").hasRole("CLERK"); }
    }"""
    paths = 'package shop; class Paths { static final String SHOPS = "/shops"; }'
    assert guards(
        {
            "Security.java": chain,
            "Paths.java": paths,
            "Shop.java": controller("Shop", "/shops/{id}/till", "/shops/{id}"),
        }
    ) == {
        "GET /shops/{id}/till": ["hasRole: project default, role"],
        "GET /shops/{id}": [],
    }
