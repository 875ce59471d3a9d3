package shop;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StockController {
    record Change(int amount) {}

    private JdbcTemplate jdbc;

    @PostMapping("/stock")
    int change(@RequestBody Change change) {
        return jdbc.update(String.format("UPDATE stock SET count = count + %s", change.amount()));
    }
}
