package shop;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.access.annotation.Secured;
import org.springframework.stereotype.Service;

@Service
class PlanService {
    private JdbcTemplate jdbc;

    @Secured("ROLE_ADMIN")
    void add(String title) {
        jdbc.update("INSERT INTO plans (title) VALUES (?)", title);
    }

    @Secured("ROLE_ADMIN")
    void rename(long id, String title) {
        jdbc.update("UPDATE plans SET title = ? WHERE id = ?", title, id);
    }

    @Secured("ROLE_ADMIN")
    void remove(long id) {
        jdbc.update("DELETE FROM plans WHERE id = ?", id);
    }
}
