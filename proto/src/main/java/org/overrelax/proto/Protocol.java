package org.overrelax.proto;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.protobuf.ByteString;
import io.grpc.Metadata;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.zip.CRC32C;

/** The constants and small rules that both ends must agree on. */
public final class Protocol {
  /** Rises with any change to the messages, or to the numerics: a job's solvers must agree. */
  public static final int VERSION = 2;

  /** The job number under which a solver measures its link. */
  public static final long REHEARSAL = 0;

  public static final int MAX_DESCRIPTION_BYTES = 64 << 20;
  public static final int MAX_MESSAGE_BYTES = MAX_DESCRIPTION_BYTES + (1 << 20);

  /** Small enough that each hop works on one piece while the next arrives. */
  public static final int PIECE_BYTES = 128 << 10;

  public static final int CHUNK_BYTES = 256 << 10;

  /** HTTP/2's window at the start. It fills a link of 3 Gb/s and 20 ms with no ramp. */
  public static final int WINDOW_BYTES = 8 << 20;

  /** How much a stream buffers before it stops being ready; gRPC's 32 KiB would starve it. */
  public static final int READY_BYTES = 1 << 20;

  /** The least that gRPC allows between a client's pings. */
  public static final Duration KEEPALIVE = Duration.ofSeconds(10);

  public static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  private Protocol() {}

  /** The CRC-32C of some numbers, as little-endian longs, and then some bytes. */
  public static int checksum(ByteString data, long... header) {
    CRC32C crc = checksumOf(header);
    data.asReadOnlyByteBufferList().forEach(crc::update);
    return (int) crc.getValue();
  }

  static CRC32C checksumOf(long... header) {
    var numbers = ByteBuffer.allocate(header.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (long number : header) {
      numbers.putLong(number);
    }
    var crc = new CRC32C();
    crc.update(numbers.array());
    return crc;
  }

  /** Another party's text, made short and harmless to a log or a terminal. */
  public static String plain(String text, int maxLength) {
    return Ascii.truncate(CharMatcher.javaIsoControl().replaceFrom(text, ' '), maxLength, "...");
  }
}
