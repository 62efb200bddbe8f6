package org.overrelax.proto;

import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;

/** Opens channels that trust one certificate: the one that a token names. */
public final class Tls {
  private Tls() {}

  public static ManagedChannel dial(Token token) {
    var credentials =
        TlsChannelCredentials.newBuilder().trustManager(new Pin(token.fingerprint())).build();
    return NettyChannelBuilder.forAddress(
            token.address().getHost(), token.address().getPort(), credentials)
        .directExecutor()
        .disableRetry() // Connection repeats calls itself, with no second copy of their bytes.
        .initialFlowControlWindow(Protocol.WINDOW_BYTES)
        .maxInboundMessageSize(Protocol.MAX_MESSAGE_BYTES)
        .keepAliveTime(Protocol.KEEPALIVE.toSeconds(), TimeUnit.SECONDS)
        .keepAliveTimeout(2 * Protocol.KEEPALIVE.toSeconds(), TimeUnit.SECONDS)
        .build();
  }

  /** Extended, because the JDK adds a host name check to any other kind of trust manager. */
  private static final class Pin extends X509ExtendedTrustManager {
    private final String fingerprint;

    Pin(String fingerprint) {
      this.fingerprint = fingerprint;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      if (!Token.fingerprintOf(chain[0]).equals(fingerprint)) {
        throw new CertificateException("not the token's certificate");
      }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
        throws CertificateException {
      checkServerTrusted(chain, type);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
        throws CertificateException {
      checkServerTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      throw new CertificateException("clients show tokens, not certificates");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
        throws CertificateException {
      checkClientTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
        throws CertificateException {
      checkClientTrusted(chain, type);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
