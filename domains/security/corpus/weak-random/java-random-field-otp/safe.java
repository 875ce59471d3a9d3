package shop;

import java.security.SecureRandom;
import java.util.Random;

class Challenges {
    private final Random generator = new SecureRandom();

    String next() {
        int otp = 100000 + generator.nextInt(900000);
        return Integer.toString(otp);
    }
}
