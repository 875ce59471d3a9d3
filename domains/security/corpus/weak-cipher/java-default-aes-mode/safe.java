package shop;

import javax.crypto.Cipher;
import javax.crypto.SecretKey;

class Sealer {
    private static final String TRANSFORMATION = "AES/GCM/NoPadding";

    static Cipher sealing(SecretKey material) throws Exception {
        Cipher cipher = Cipher.getInstance(TRANSFORMATION);
        cipher.init(Cipher.ENCRYPT_MODE, material);
        return cipher;
    }
}
