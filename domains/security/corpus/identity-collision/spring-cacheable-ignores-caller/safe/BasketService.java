package shop;

import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Service;

@Service
class BasketService {
    private JdbcTemplate jdbc;

    List<String> items(String shop) {
        String owner = SecurityContextHolder.getContext().getAuthentication().getName();
        return jdbc.queryForList("SELECT title FROM baskets WHERE shop = ? AND owner = ?", String.class, shop, owner);
    }
}
