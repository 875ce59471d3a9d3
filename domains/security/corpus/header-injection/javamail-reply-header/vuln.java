package shop;

import jakarta.mail.internet.MimeMessage;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ContactController {
    private MimeMessage message;

    @PostMapping("/contact")
    void send(@RequestParam String topic) throws Exception {
        message.setHeader("X-Topic", topic);
    }
}
