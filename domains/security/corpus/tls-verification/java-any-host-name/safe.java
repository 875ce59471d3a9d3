package shop;

import javax.net.ssl.HttpsURLConnection;

class Connections {
    static void prepare(HttpsURLConnection connection) {
        connection.setHostnameVerifier(HttpsURLConnection.getDefaultHostnameVerifier());
    }
}
