package shop;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;

final class Backups {
    static Object read(byte[] content) throws Exception {
        return new ObjectMapper().readValue(content, List.class);
    }
}
