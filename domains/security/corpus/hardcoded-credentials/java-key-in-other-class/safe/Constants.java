package shop;

final class Constants {
    static final String STAMP = System.getenv("STAMP");
}
