package shop;

import java.io.ByteArrayInputStream;
import java.io.ObjectInputStream;

final class Backups {
    static Object read(byte[] content) throws Exception {
        var objects = new ObjectInputStream(new ByteArrayInputStream(content));
        return objects.readObject();
    }
}
