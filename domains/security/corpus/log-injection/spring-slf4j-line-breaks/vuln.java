package shop;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class VisitController {
    private static final Logger LOG = LoggerFactory.getLogger(VisitController.class);

    @PostMapping("/visits")
    void visit(@RequestParam String page) {
        LOG.info("visited {}", page);
    }
}
