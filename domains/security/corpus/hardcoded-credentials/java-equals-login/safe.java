package shop;

class Gate {
    static boolean admits(String password) {
        return System.getenv("ADMIN_PASSWORD").equals(password);
    }
}
