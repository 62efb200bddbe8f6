package org.overrelax.server.relay;

import com.google.common.collect.AbstractIterator;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import com.google.protobuf.ByteString;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.overrelax.proto.OverlapPieces;
import org.overrelax.proto.v1.Piece;
import org.overrelax.proto.v1.ToSolver;

/** All that one solver owes another in a round, while it waits in the coordinator. */
final class OverlapFile {
  /** The first piece, without its data. */
  final Piece name;

  private final OverlapSpool spool;
  private final @Nullable FileChannel disk;

  /** On disk, these lack their data. */
  @GuardedBy("this")
  private final List<Piece> pieces = new ArrayList<>();

  @GuardedBy("this")
  private long filled;

  @GuardedBy("this")
  private boolean released;

  OverlapFile(Piece first, OverlapSpool spool) throws IOException {
    name = first.toBuilder().clearData().build();
    this.spool = spool;
    disk = spool.tryReserve(name.getSize()) ? null : spool.spill();
  }

  /** Adds the piece if it is the next of this file, and says whether the file is then whole. */
  synchronized boolean add(Piece piece) throws IOException {
    if (released
        || piece.getOffset() != filled
        || piece.getRound() != name.getRound()
        || piece.getReceiver() != name.getReceiver()
        || piece.getSize() != name.getSize()) {
      return false;
    }
    if (disk != null) {
      piece.getData().writeTo(Channels.newOutputStream(disk));
    }
    pieces.add(disk == null ? piece : piece.toBuilder().clearData().build());
    filled = OverlapPieces.end(piece);
    return filled == name.getSize();
  }

  /** The whole file's messages. They end early if it is released, or found damaged. */
  Iterator<ToSolver> download(Consumer<String> onDamage) {
    return new AbstractIterator<>() {
      private int next;

      @Override
      protected @Nullable ToSolver computeNext() {
        try {
          Piece piece = piece(next++);
          return piece == null ? endOfData() : ToSolver.newBuilder().setPiece(piece).build();
        } catch (IOException | StatusRuntimeException e) {
          onDamage.accept("the coordinator's disk lost an overlap file: " + e.getMessage());
          return endOfData();
        }
      }
    };
  }

  private synchronized @Nullable Piece piece(int index) throws IOException {
    if (released || index == pieces.size()) {
      return null;
    }
    Piece piece = pieces.get(index);
    if (disk != null) {
      long end = index + 1 < pieces.size() ? pieces.get(index + 1).getOffset() : filled;
      var in = Channels.newInputStream(disk.position(piece.getOffset()));
      byte[] data = in.readNBytes((int) (end - piece.getOffset()));
      piece = piece.toBuilder().setData(ByteString.copyFrom(data)).build();
      OverlapPieces.verify(piece);
    }
    return piece;
  }

  synchronized void release() {
    if (released) {
      return;
    }
    released = true;
    pieces.clear();
    if (disk == null) {
      spool.free(name.getSize());
      return;
    }
    try {
      disk.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
