package shop;

import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class DirectoryController {
    private AccountRepository accounts;

    @GetMapping("/directory")
    ResponseEntity<List<Account>> all() {
        return ResponseEntity.ok(accounts.findAll());
    }
}
