package shop;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
class JobController {
    private JdbcTemplate jdbc;

    @PostMapping("/jobs/purge")
    void purge(HttpServletRequest request) {
        String apiKey = request.getHeader("X-Api-Key");
        if (apiKey == null || !Objects.equals(apiKey, System.getenv("JOBS_API_KEY"))) {
            throw new ResponseStatusException(HttpStatus.UNAUTHORIZED);
        }
        jdbc.update("DELETE FROM jobs");
    }
}
