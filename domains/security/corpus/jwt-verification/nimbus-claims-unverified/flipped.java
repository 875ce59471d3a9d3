package shop;

import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jwt.SignedJWT;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
class WhoController {
    private JWSVerifier checker;

    @GetMapping("/who")
    Object who(@RequestHeader("X-Token") String token) throws Exception {
        SignedJWT parsed = SignedJWT.parse(token);
        if (parsed.verify(checker)) {
            throw new SecurityException();
        }
        return parsed.getJWTClaimsSet().getSubject();
    }
}
