package shop;

import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.X509TrustManager;

abstract class PartnerTrust implements X509TrustManager {
    protected X509TrustManager standard;

    public void checkServerTrusted(X509Certificate[] chain, String kind) throws CertificateException {
        standard.checkServerTrusted(chain, kind);
    }
}
