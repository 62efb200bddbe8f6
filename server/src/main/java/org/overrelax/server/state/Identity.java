package org.overrelax.server.state;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Bytes;
import io.grpc.ServerCredentials;
import io.grpc.TlsServerCredentials;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.spec.ECGenParameterSpec;
import java.util.Base64;
import java.util.HexFormat;
import org.overrelax.proto.Token;

/** The coordinator's key and self-signed certificate, made on its first run. */
public record Identity(ServerCredentials credentials, String fingerprint) {
  private static final int INTEGER = 0x02;
  private static final int BIT_STRING = 0x03;
  private static final int UTF8_STRING = 0x0c;
  private static final int UTC_TIME = 0x17;
  private static final int GENERALIZED_TIME = 0x18;
  private static final int SEQUENCE = 0x30;
  private static final int SET = 0x31;
  private static final String ECDSA_WITH_SHA256 = "06082a8648ce3d040302";
  private static final String COMMON_NAME = "0603550403";

  public static Identity of(StateFolder state) throws IOException {
    Path certificate = state.file("certificate.pem");
    Path key = state.file("key.pem");
    try {
      if (!Files.exists(certificate)) {
        var generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        KeyPair keys = generator.generateKeyPair();
        Disk.replace(key, pem("PRIVATE KEY", keys.getPrivate().getEncoded()));
        Disk.replace(certificate, pem("CERTIFICATE", selfSigned(keys)));
      }
      var in = new ByteArrayInputStream(Files.readAllBytes(certificate));
      return new Identity(
          TlsServerCredentials.create(certificate.toFile(), key.toFile()),
          Token.fingerprintOf(CertificateFactory.getInstance("X.509").generateCertificate(in)));
    } catch (GeneralSecurityException e) {
      throw new IOException(
          certificate + " is unusable; delete it for a new one and new tokens", e);
    }
  }

  /** The least that RFC 5280 allows. It never expires: clients trust its fingerprint alone. */
  private static byte[] selfSigned(KeyPair keys) throws GeneralSecurityException {
    byte[] algorithm = der(SEQUENCE, HexFormat.of().parseHex(ECDSA_WITH_SHA256));
    byte[] commonName =
        der(SEQUENCE, HexFormat.of().parseHex(COMMON_NAME), text(UTF8_STRING, "overrelax"));
    byte[] name = der(SEQUENCE, der(SET, commonName));
    byte[] validity =
        der(SEQUENCE, text(UTC_TIME, "200101000000Z"), text(GENERALIZED_TIME, "99991231235959Z"));
    byte[] serial = der(INTEGER, new byte[] {1});
    byte[] body =
        der(SEQUENCE, serial, algorithm, name, validity, name, keys.getPublic().getEncoded());
    var signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(keys.getPrivate());
    signer.update(body);
    return der(SEQUENCE, body, algorithm, der(BIT_STRING, new byte[] {0}, signer.sign()));
  }

  private static byte[] text(int tag, String text) {
    return der(tag, text.getBytes(US_ASCII));
  }

  private static byte[] der(int tag, byte[]... parts) {
    byte[] body = Bytes.concat(parts);
    int size = body.length;
    byte[] length =
        size < 0x80
            ? new byte[] {(byte) size}
            : size < 0x100
                ? new byte[] {(byte) 0x81, (byte) size}
                : new byte[] {(byte) 0x82, (byte) (size >> 8), (byte) size};
    return Bytes.concat(new byte[] {(byte) tag}, length, body);
  }

  private static byte[] pem(String label, byte[] der) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
        .formatted(label, body, label)
        .getBytes(US_ASCII);
  }
}
