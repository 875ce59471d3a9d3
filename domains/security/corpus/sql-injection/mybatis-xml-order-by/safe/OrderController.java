package shop;

import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderController {
    private OrderMapper orders;

    @GetMapping("/orders")
    List<String> list(@RequestParam String customer) {
        return orders.ofCustomer(customer);
    }
}
