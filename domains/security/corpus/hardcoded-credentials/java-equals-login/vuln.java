package shop;

class Gate {
    static boolean admits(String password) {
        return "opensesame".equals(password);
    }
}
