package shop;

import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/plans")
class PlanController {
    private PlanService plans;

    @PostMapping
    void add(@RequestParam String title) {
        plans.add(title);
    }

    @PutMapping("/{id}")
    void rename(@PathVariable long id, @RequestParam String title) {
        plans.rename(id, title);
    }

    @DeleteMapping("/{id}")
    void remove(@PathVariable long id) {
        plans.remove(id);
    }
}
