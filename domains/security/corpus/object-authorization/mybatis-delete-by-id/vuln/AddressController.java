package shop;

import java.security.Principal;
import java.util.List;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AddressController {
    private AddressMapper addresses;

    @GetMapping("/addresses")
    List<String> list(Principal principal) {
        return addresses.of(principal.getName());
    }

    @DeleteMapping("/addresses/{id}")
    void remove(@PathVariable long id, Principal principal) {
        addresses.remove(id, principal.getName());
    }
}
