package org.overrelax.proto;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.protobuf.ByteString;
import io.grpc.StatusRuntimeException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.overrelax.proto.v1.Piece;

@PropertyDefaults(shrinking = ShrinkingMode.OFF, tries = 50)
class ChecksumsTest {
  @Property(seed = "1")
  void aRecordIsReadBackOnlyWholeAndInItsPlace(@ForAll long seed) {
    var random = new Random(seed);
    byte[] record = bytes(random);
    var out = new ByteArrayOutputStream();
    Records.write(5, MemorySegment.ofArray(record), out);
    byte[] stored = out.toByteArray();
    assertEquals(Records.offset(1, record.length), stored.length);
    assertArrayEquals(record, read(5, stored, record.length));

    byte[] cutShort = Arrays.copyOf(stored, random.nextInt(stored.length));
    assertThrows(Records.DamagedException.class, () -> read(5, cutShort, record.length));
    assertThrows(Records.DamagedException.class, () -> read(6, stored, record.length));
    assertThrows(
        Records.DamagedException.class, () -> read(0, new byte[stored.length], record.length));
    stored[random.nextInt(stored.length)] ^= 1;
    assertThrows(Records.DamagedException.class, () -> read(5, stored, record.length));
  }

  @Property(seed = "2")
  void piecesMakeUpTheirFileAndGuardItsName(@ForAll long seed) {
    byte[] file = bytes(new Random(seed));
    Piece name = Piece.newBuilder().setJob(3).setRound(9).setReceiver(1).build();
    ByteString joined = ByteString.EMPTY;
    for (Piece piece : OverlapPieces.cut(name, MemorySegment.ofArray(file))) {
      OverlapPieces.verify(piece);
      assertEquals(joined.size(), piece.getOffset());
      joined = joined.concat(piece.getData());
      Piece renamed = piece.toBuilder().setRound(10).build();
      assertThrows(StatusRuntimeException.class, () -> OverlapPieces.verify(renamed));
    }
    assertArrayEquals(file, joined.toByteArray());
  }

  private static byte[] bytes(Random random) {
    byte[] bytes = new byte[1 + random.nextInt(random.nextBoolean() ? 20 : 400_000)];
    random.nextBytes(bytes);
    return bytes;
  }

  private static byte[] read(int plane, byte[] stored, int length) {
    byte[] record = new byte[length];
    Records.read(plane, MemorySegment.ofArray(record), new ByteArrayInputStream(stored));
    return record;
  }
}
