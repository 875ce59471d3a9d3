package shop;

import com.auth0.jwt.JWT;
import com.auth0.jwt.algorithms.Algorithm;

class Callers {
    static String subject(String text, Algorithm algorithm) {
        return JWT.decode(text).getSubject();
    }
}
