package shop;

import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;

@Service
class JdbcCatalogue implements Catalogue {
    private final JdbcTemplate jdbc;

    JdbcCatalogue(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public List<String> matching(String term) {
        return jdbc.queryForList("SELECT name FROM products WHERE name LIKE ?", String.class, term);
    }
}
