package shop;

import java.util.List;

interface Catalogue {
    List<String> matching(String term);
}
