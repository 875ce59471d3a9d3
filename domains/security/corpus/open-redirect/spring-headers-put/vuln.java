package shop;

import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LeaveController {
    @GetMapping("/leave")
    ResponseEntity<Void> leave(@RequestParam String next) {
        HttpHeaders headers = new HttpHeaders();
        headers.put(HttpHeaders.LOCATION, List.of(next));
        return new ResponseEntity<>(headers, HttpStatus.FOUND);
    }
}
