package shop;

import java.io.StringWriter;
import org.apache.velocity.VelocityContext;
import org.apache.velocity.app.Velocity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class MailController {
    @PostMapping("/mail")
    void draft(@RequestParam String name) {
        VelocityContext context = new VelocityContext();
        context.put("name", name);
        Velocity.evaluate(context, new StringWriter(), "mail", "Dear $name");
    }
}
