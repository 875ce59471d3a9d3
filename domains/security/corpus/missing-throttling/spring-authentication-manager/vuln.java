package shop;

import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

record Login(String username, String password) {
}

@RestController
class TokenController {
    private AuthenticationManager manager;

    @PostMapping("/token")
    String token(@RequestBody Login login) {
        Authentication result = manager.authenticate(new UsernamePasswordAuthenticationToken(login.username(), login.password()));
        return result.getName();
    }
}
