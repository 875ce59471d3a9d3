package shop;

import java.nio.charset.StandardCharsets;
import javax.crypto.spec.SecretKeySpec;

class Vault {
    private final String material = System.getenv("VAULT_MATERIAL");

    SecretKeySpec specification() {
        return new SecretKeySpec(material.getBytes(StandardCharsets.UTF_8), "AES");
    }
}
