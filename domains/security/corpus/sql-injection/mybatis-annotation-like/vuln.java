package shop;

import java.util.List;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ProductController {
    private ProductMapper products;

    @GetMapping("/products")
    List<String> search(@RequestParam String term) {
        return products.matching(term);
    }
}

interface ProductMapper {
    @Select("SELECT title FROM products WHERE title LIKE '%${term}%'")
    List<String> matching(@Param("term") String term);
}
