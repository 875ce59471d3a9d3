import jakarta.servlet.http.HttpServletRequest;
import org.springframework.web.bind.annotation.*;

@RestController
class Payroll {
    @GetMapping("/payroll")
    int total(@CookieValue("role") String role, HttpServletRequest request) {
        return "admin".equals(role) ? 120000 : 0;
    }
}
