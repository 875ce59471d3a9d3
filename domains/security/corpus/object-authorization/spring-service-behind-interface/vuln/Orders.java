package shop;

interface Orders {
    void cancel(Long id, String user);
}
