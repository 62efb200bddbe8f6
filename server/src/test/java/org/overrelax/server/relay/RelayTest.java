package org.overrelax.server.relay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.io.MoreFiles;
import com.google.protobuf.ByteString;
import io.grpc.stub.CallStreamObserver;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overrelax.core.exchange.Tally;
import org.overrelax.proto.Outbox;
import org.overrelax.proto.OverlapPieces;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Piece;
import org.overrelax.proto.v1.ToSolver;
import org.overrelax.proto.v1.Turn;

/** Rounds among real threads, which repeat themselves and run ahead of one another. */
@Timeout(300)
class RelayTest {
  private static final int SOLVERS = 6;
  private static final long JOB = 7;

  private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({"100000000, 1500", "0, 100"})
  void noFileIsStaleLostOrDoubled(long memory, int rounds) throws Exception {
    var spool = new OverlapSpool(folder, memory, meters);
    var relay = new Relay(JOB, 1, SOLVERS, 1 << 20, spool, faults::add);
    try (var threads = Executors.newFixedThreadPool(SOLVERS)) {
      List<Callable<Void>> solvers = new ArrayList<>();
      for (int i = 0; i < SOLVERS; i++) {
        var solver = new Peer(i, relay, spool);
        solvers.add(() -> solver.run(rounds));
      }
      for (Future<Void> solver : threads.invokeAll(solvers)) {
        solver.get();
      }
    }
    relay.close();
    assertEquals(List.of(), List.copyOf(faults));
    assertEquals(2.0 * SOLVERS * rounds, meters.counter("overrelax.overlap.files").count());
    assertEquals(memory == 0, meters.counter("overrelax.overlap.spilled").count() > 0);
    assertEquals(0, meters.get("overrelax.overlap.held.bytes").gauge().value());
    assertEquals(List.of(), MoreFiles.listFiles(folder));
  }

  @Test
  void aSolverCannotSendInAnothersName() {
    var spool = new OverlapSpool(folder, 1 << 20, meters);
    var relay = new Relay(JOB, 1, SOLVERS, 1 << 20, spool, faults::add);
    new Peer(0, relay, spool).line.take(turn(1).addAllPieces(file(1, 2, 1)).build());
    assertEquals("a round was refused: an overlap file bears a wrong name", faults.poll());
    assertEquals(Set.of(), relay.sendersTo(2));
  }

  private static Turn.Builder turn(long round) {
    return Turn.newBuilder().setJob(JOB).setAttempt(1).setRound(round);
  }

  /** Every fiftieth file takes several pieces. */
  private static List<Piece> file(int from, int to, long round) {
    byte[] bytes = new byte[round % 50 == 0 ? 2 * Protocol.PIECE_BYTES + 5 : 40];
    new Random((round * SOLVERS + from) * SOLVERS + to).nextBytes(bytes);
    var name = Piece.newBuilder().setJob(JOB).setAttempt(1).setRound(round);
    return OverlapPieces.cut(
        name.setSender(from).setReceiver(to).build(), MemorySegment.ofArray(bytes));
  }

  /** A solver in a ring, and its end of a stream. */
  private static final class Peer extends CallStreamObserver<ToSolver> {
    final Line line;
    private final BlockingQueue<ToSolver> inbox = new LinkedBlockingQueue<>();
    private final int self;
    private final List<Integer> neighbours;

    Peer(int self, Relay relay, OverlapSpool spool) {
      this.self = self;
      neighbours = List.of((self + 1) % SOLVERS, (self + SOLVERS - 1) % SOLVERS);
      line = new Line(new Outbox<>(this), spool);
      line.sit(relay, self);
    }

    Void run(int rounds) throws InterruptedException {
      var random = new Random(self);
      var said = new ArrayList<Turn>();
      for (long round = 1; round <= rounds; round++) {
        Turn.Builder turn = turn(round);
        var owed = new HashSet<Piece>();
        for (int neighbour : neighbours) {
          turn.addAllPieces(file(self, neighbour, round));
          owed.addAll(file(neighbour, self, round));
        }
        said.add(
            turn.setTally(
                    ByteString.copyFrom(
                        LockedStructuresTest.tally((double) (round + self)).toBytes()))
                .build());
        line.take(said.getLast());
        if (random.nextInt(4) == 0) {
          line.take(said.get(Math.max(0, said.size() - 1 - random.nextInt(3))));
        }
        finish(round, owed);
      }
      return null;
    }

    private void finish(long round, Set<Piece> owed) throws InterruptedException {
      Tally total = null;
      while (total == null || !owed.isEmpty()) {
        ToSolver message = inbox.take();
        if (message.hasTotal()) {
          assertNull(total);
          assertEquals(round, message.getTotal().getRound());
          total = Tally.fromBytes(message.getTotal().getTally().toByteArray());
        } else {
          assertTrue(owed.remove(message.getPiece()), "a piece is stale or doubled");
        }
      }
      assertEquals((double) (round + SOLVERS - 1), total.residual());
      assertEquals(round * SOLVERS + SOLVERS * (SOLVERS - 1) / 2.0, total.sum(0));
    }

    @Override
    public void onNext(ToSolver message) {
      inbox.add(message);
    }

    @Override
    public boolean isReady() {
      return true;
    }

    @Override
    public void onError(Throwable cause) {
      throw new AssertionError(cause);
    }

    @Override
    public void onCompleted() {}

    @Override
    public void setOnReadyHandler(Runnable handler) {}

    @Override
    public void disableAutoInboundFlowControl() {}

    @Override
    public void request(int count) {}

    @Override
    public void setMessageCompression(boolean enable) {}
  }
}
