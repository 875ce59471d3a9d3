package shop;

import java.util.List;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class DraftController {
    private JdbcTemplate jdbc;

    @DeleteMapping("/drafts")
    int discard(@RequestParam List<String> ids) {
        String listed = ids.stream().map(String::valueOf).collect(Collectors.joining(","));
        return jdbc.update("DELETE FROM drafts WHERE id IN (" + listed + ")");
    }
}
