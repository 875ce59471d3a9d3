package shop;

import java.security.KeyPair;
import java.security.KeyPairGenerator;

class Identities {
    static KeyPair generate() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(1024);
        return generator.generateKeyPair();
    }
}
