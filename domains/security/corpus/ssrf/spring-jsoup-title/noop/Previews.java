package shop;

import java.io.IOException;
import org.jsoup.Jsoup;

class Previews {
    String title(String link) throws IOException {
        return Jsoup.connect(link).get().title();
    }
}
