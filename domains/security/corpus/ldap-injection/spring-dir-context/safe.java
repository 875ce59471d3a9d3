package shop;

import javax.naming.directory.DirContext;
import javax.naming.directory.SearchControls;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PeopleController {
    private DirContext directory;

    @GetMapping("/people")
    boolean exists(@RequestParam String uid) throws Exception {
        return directory.search("ou=people", "(uid={0})", new Object[] {uid}, new SearchControls()).hasMore();
    }
}
