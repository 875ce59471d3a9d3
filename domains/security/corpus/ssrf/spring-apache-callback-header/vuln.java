package shop;

import java.io.IOException;
import java.util.Map;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.impl.client.HttpClients;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ExportController {
    private static final Map<String, String> CALLBACKS = Map.of("billing", "https://billing.example.com/done");

    @PostMapping("/exports")
    void export(@RequestHeader("X-Callback") String callback) throws IOException {
        HttpClients.createDefault().execute(new HttpGet(callback));
    }
}
