package shop;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.HtmlUtils;

@RestController
class SearchController {
    @GetMapping("/search")
    String search(@RequestParam String term) {
        return "Nothing was found for " + HtmlUtils.htmlEscape(term);
    }
}
