package shop;

import java.util.Random;

class Challenges {
    private final Random generator = new Random();

    String next() {
        int otp = 100000 + generator.nextInt(900000);
        return Integer.toString(otp);
    }
}
