package shop;

import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;

class Accounts {
    static String stored(String password) throws Exception {
        return new BCryptPasswordEncoder().encode(password);
    }
}
