package shop;

import java.security.Principal;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TotalController {
    private final Map<String, Long> cache = new ConcurrentHashMap<>();
    private JdbcTemplate jdbc;

    @GetMapping("/totals/{month}")
    Long total(@PathVariable String month, Principal principal) {
        String key = month;
        if (!cache.containsKey(key)) {
            cache.put(key, jdbc.queryForObject("SELECT sum(cents) FROM bills WHERE month = ? AND owner = ?", Long.class, month, principal.getName()));
        }
        return cache.get(key);
    }
}
