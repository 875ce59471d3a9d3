package shop;

class Mailer {
    static String login() {
        return System.getProperty("mail.password");
    }
}
