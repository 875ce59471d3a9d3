package shop;

import com.auth0.jwt.JWT;
import com.auth0.jwt.algorithms.Algorithm;

class Tokens {
    static String issue(String subject) {
        return JWT.create().withSubject(subject).sign(Algorithm.HMAC256(Constants.STAMP));
    }
}
