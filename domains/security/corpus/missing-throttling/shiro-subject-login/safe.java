package shop;

import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class LoginController {
    @io.github.resilience4j.ratelimiter.annotation.RateLimiter(name = "login")
    @PostMapping("/login")
    String login(@RequestParam String username, @RequestParam String password) {
        org.apache.shiro.SecurityUtils.getSubject().login(new org.apache.shiro.authc.UsernamePasswordToken(username, password));
        return "redirect:/home";
    }
}
