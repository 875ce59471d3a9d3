package shop;

import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.yaml.snakeyaml.Yaml;

@RestController
class PipelineController {
    private final Yaml yaml = new Yaml();

    @PostMapping("/pipelines")
    Object define(@RequestBody String text) {
        return yaml.load(text);
    }
}
