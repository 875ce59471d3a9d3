import json

import pytest

CONTROLLER = """
import java.util.List;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.servlet.ModelAndView;

record Query(String text, int page) {}

class Search {
    @GetMapping("/search")
    String search(Query query, @RequestParam String term, Model model) {
        model.addAttribute("query", query);
        model.addAttribute("terms", List.of(term));
        model.addAttribute("title", "Search");
        return "results";
    }

    @GetMapping("/hello")
    ModelAndView hello(@RequestParam String name) {
        ModelAndView view = new ModelAndView("hello");
        view.addObject("name", name);
        return view;
    }
}
"""


def test_thymeleaf_prints_unescaped_only_where_it_is_told_to(check):
    results = """<html xmlns:th="http://www.thymeleaf.org">
        <h1 th:utext="${title}"></h1> <p th:text="${query.text}"></p> [[${query.text}]]
        <p th:utext="${query.page}"></p> <p th:utext="${#strings.escapeXml(query.text)}"></p>
        <p th:utext="${query.text} ? 'some' : 'none'"></p> <!-- <p th:utext="${query.text}"> -->
        <p th:utext="'For ' + ${query.getText()}"></p> // finds xss
        <li th:each="term, state : ${terms}">[(${term})]</li> // finds xss
        <div th:object="${query}"><b th:utext="*{text}"></b></div> // finds xss
        <p th:utext="${param.note}"></p> // finds xss
        <div th:replace="~{parts/footer :: footer}"></div>
    """
    check(
        {
            "Search.java": CONTROLLER,
            "templates/results.html": results,
            "templates/parts/footer.html": '<p th:utext="${query.text}"></p> // finds xss',
            "templates/hello.html": '<p th:utext="${name}"></p> // finds xss\n<p th:utext="${title}"></p>',
        }
    )


def test_jsp_prints_its_expressions_as_they_are(check):
    results = """<%@ taglib prefix="c" uri="jakarta.tags.core" %>
        ${title} ${query.page} <c:out value="${query.text}"/> ${fn:escapeXml(query.text)}
        <%-- ${query.text} --%>
        <c:if test="${query.text == 'a'}">${empty query.text} ${param.all ? 'all' : 'some'}</c:if>
        <p>${query.text}</p> // finds xss
        <c:out value="${query.text}" escapeXml="false"/> // finds xss
        <c:forEach var="term" items="${terms}">${fn:trim(term)}</c:forEach> // finds xss
        <input value="${param['note']}"> // finds xss
    """
    check({"Search.java": CONTROLLER, "WEB-INF/views/results.jsp": results})


def test_servlet_hands_its_attributes_to_the_page(check):
    servlet = """import jakarta.servlet.http.*;
        class Hello extends HttpServlet {
            protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                request.setAttribute("name", request.getParameter("name"));
                request.getRequestDispatcher("/WEB-INF/hello.jsp").forward(request, response);
            }
        }"""
    check({"Hello.java": servlet, "webapp/WEB-INF/hello.jsp": "${other}\n${requestScope.name} // finds xss"})


def test_scriptlets_are_java(check):
    page = """<%@ page import="java.io.*, org.owasp.encoder.Encode" %>
        <%! String loud(String text) { return text.toUpperCase(); } %>
        <% String name = request.getParameter("name"); if (name != null) { %>
          <h1>Café <%= Encode.forHtml(name) %></h1> <%-- <%= name %> --%>
          <p><%= loud(name) %></p> // finds xss
        <% new FileReader(name); } %> // finds path-traversal
    """
    report = check({"index.jsp": page})
    assert report["verdict"]["exit_code"] == 1


@pytest.mark.parametrize(
    "opening", ["<%", "<%--", "<c:out value='", "${a(", "<!--", ' th:with="', "[(", "<%@ page "]
)
@pytest.mark.parametrize("name", ["page.jsp", "page.html"])
def test_page_of_unclosed_openings_is_read(project, name, opening):
    report = project.write({"Search.java": CONTROLLER, name: "<p th:text='a'>" + opening * 20_000}).report()
    assert "abandoned" not in json.dumps(report["manifest"]["coverage"])


def test_comment_of_a_page_excuses_its_line(project):
    page = "${param.a} <%-- audit: ignore[xss] the proxy drops this parameter --%>\n${param.b}"
    assert [each["place"]["line"] for each in project.write({"a.jsp": page}).report()["findings"]] == [2]
