package shop;

import java.util.ArrayList;
import java.util.List;
import lombok.Data;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class CustomerController {
    @Data
    static class Search {
        private String city;
    }

    private JdbcTemplate jdbc;

    @GetMapping("/customers")
    List<?> find(Search search) {
        List<String> conditions = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        if (search.getCity() != null) {
            conditions.add("city = ?");
            values.add(search.getCity());
        }
        return jdbc.queryForList("SELECT * FROM customers WHERE " + String.join(" AND ", conditions), values.toArray());
    }
}
