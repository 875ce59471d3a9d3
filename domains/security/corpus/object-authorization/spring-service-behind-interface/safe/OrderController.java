package shop;

import java.security.Principal;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderController {
    private Orders orders;

    @PutMapping("/orders/{id}/cancellation")
    void cancel(@PathVariable Long id, Principal principal) {
        orders.cancel(id, principal.getName());
    }
}
