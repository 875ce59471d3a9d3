package shop;

import java.nio.charset.StandardCharsets;
import javax.crypto.spec.SecretKeySpec;

class Vault {
    private final String material = "0f3a9c51d7e2b846";

    SecretKeySpec specification() {
        return new SecretKeySpec(material.getBytes(StandardCharsets.UTF_8), "AES");
    }
}
