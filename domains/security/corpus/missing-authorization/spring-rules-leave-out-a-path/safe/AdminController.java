package shop;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(AdminController.ROOT)
class AdminController {
    static final String ROOT = "/admin";
    private JdbcTemplate jdbc;

    @DeleteMapping("/users/{id}")
    void removeUser(@PathVariable long id) {
        jdbc.update("DELETE FROM members WHERE id = ?", id);
    }

    @DeleteMapping("/coupons/{id}")
    void removeCoupon(@PathVariable long id) {
        jdbc.update("DELETE FROM coupons WHERE id = ?", id);
    }

    @DeleteMapping("/products/{id}")
    void removeProduct(@PathVariable long id) {
        jdbc.update("DELETE FROM products WHERE id = ?", id);
    }
}
