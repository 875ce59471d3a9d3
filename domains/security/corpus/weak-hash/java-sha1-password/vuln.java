package shop;

import java.security.MessageDigest;
import java.util.HexFormat;

class Accounts {
    static String stored(String password) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(password.getBytes()));
    }
}
