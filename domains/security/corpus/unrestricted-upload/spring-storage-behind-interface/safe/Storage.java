package shop;

import java.io.IOException;
import org.springframework.web.multipart.MultipartFile;

interface Storage {
    void keep(MultipartFile file) throws IOException;
}
