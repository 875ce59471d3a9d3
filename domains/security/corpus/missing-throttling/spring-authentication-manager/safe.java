package shop;

import com.google.common.util.concurrent.RateLimiter;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

record Login(String username, String password) {
}

@RestController
class TokenController {
    private AuthenticationManager manager;
    private final RateLimiter limiter = RateLimiter.create(1);

    @PostMapping("/token")
    String token(@RequestBody Login login) {
        if (!limiter.tryAcquire()) {
            throw new ResponseStatusException(HttpStatus.TOO_MANY_REQUESTS);
        }
        Authentication result = manager.authenticate(new UsernamePasswordAuthenticationToken(login.username(), login.password()));
        return result.getName();
    }
}
