package shop;

import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

@RestController
class PipelineController {
    private final Yaml yaml = new Yaml(new SafeConstructor(new LoaderOptions()));

    @PostMapping("/pipelines")
    Object define(@RequestBody String text) {
        return yaml.load(text);
    }
}
