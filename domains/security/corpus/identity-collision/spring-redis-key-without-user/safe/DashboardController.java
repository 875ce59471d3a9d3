package shop;

import java.security.Principal;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class DashboardController {
    private org.springframework.data.redis.core.StringRedisTemplate redis;
    private JdbcTemplate jdbc;

    @GetMapping("/dashboard")
    String dashboard(Principal principal) {
        String layout = jdbc.queryForObject("SELECT layout FROM dashboards WHERE owner = ?", String.class, principal.getName());
        redis.opsForValue().set("dashboard:" + principal.getName(), layout);
        return layout;
    }
}
