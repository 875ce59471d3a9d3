package shop;

import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.SignedJWT;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TokenController {
    private RSAKey issuerKey;

    @GetMapping("/valid")
    boolean isValid(@RequestHeader("X-Token") String token) throws Exception {
        SignedJWT parsed = SignedJWT.parse(token);
        return parsed.verify(new RSASSAVerifier(issuerKey));
    }
}
