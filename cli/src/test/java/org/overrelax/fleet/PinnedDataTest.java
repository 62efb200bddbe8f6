package org.overrelax.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.overrelax.fleet.Clients.equal;

import com.google.common.collect.Iterables;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.protobuf.Message;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall;
import io.grpc.MethodDescriptor;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.overrelax.cli.fleet.FleetEngine;
import org.overrelax.core.exchange.Pieces;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Result;
import org.overrelax.core.job.Splice;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;
import org.overrelax.core.read.DataFiles;
import org.overrelax.core.read.Dataset;
import org.overrelax.core.report.Fingerprint;
import org.overrelax.core.report.Report;
import org.overrelax.core.write.Samples;
import org.overrelax.fleet.Clients.Hand;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.Role;
import org.overrelax.proto.v1.Chunk;
import org.overrelax.proto.v1.FromSolver;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobRecord.State;
import org.overrelax.proto.v1.Request;
import org.overrelax.rig.Processes;
import org.overrelax.standalone.OfferedFolder;

/**
 * A solver offers k and f for planes 5 to 16 of the y axis, which a job would not choose to cut.
 */
class PinnedDataTest extends PatientFleetFixture {
  private static final int AXIS = 1;
  private static final int FROM = 5;
  private static final int TO = 17;
  private static final Box GRID = new Box(0, 0, 0, 7, 21, 9);
  private static final Box HOME = GRID.slab(AXIS, FROM, TO - FROM);
  private static final Box INTERIOR = GRID.slab(AXIS, FROM + 1, TO - FROM - 2);

  private final Queue<Message> sent = new ConcurrentLinkedQueue<>();
  private final Field k = noise(1);
  private final Field f = noise(2);
  private final Puppet crew = new Puppet();
  private Path home;

  @BeforeEach
  void start() throws IOException {
    home = Files.createDirectory(folder.resolve("home"));
    save("k.npy", k);
    save("f.npy", f);
    fleet.solver("a", crew);
    fleet.solver("b", crew);
  }

  @Test
  void onlyOnePlaneAtEachCutLeaves() throws IOException {
    // A pinned slab never moves: its job waits for it, and goes on from the checkpoint at home.
    long id = leftBy(owner(false));
    crew.holding = false;
    owner(false);
    JobRecord job = fleet.end(id);
    assertTrue(job.getEvents(2).matches(".* attempt 2 starts at iteration [1-9].*"), job::toString);
    assertEquals("sor", job.getMethod());

    try (Result whole = whole(Method.SOR).alone()) {
      assertPartsMakeUp(whole, job);
      Set<Long> leaving = everyEightBytes();
      for (Field secret : List.of(k, f, whole.solution())) {
        assertEquals(0, found(secret, INTERIOR, leaving));
      }
      Box edge = GRID.layer(AXIS, FROM);
      assertEquals(edge.cellCount(), found(whole.solution(), edge, leaving), "the search is blind");
    }
    assertEquals(Set.of(FROM, TO - 1), planesSent());
    assertTrue(sent.stream().noneMatch(Chunk.class::isInstance));
  }

  @Test
  void theCheckpointAtHomeStaysUntilTheJobsEndIsOnDisk() throws IOException {
    long id = checkpointedAtHome();
    Testbed.obstruct(fleet.folderOf(id).resolve("record.new"));
    crew.holding = false;
    fleet.until(id, view -> view.getRecord().hasEnding());
    fleet.restart();
    JobRecord job = fleet.end(id);
    assertEquals(3, job.getAttempt(), job::toString);
    assertTrue(job.getEventsList().stream().noneMatch(event -> event.contains("damaged")));
    try (Result whole = whole(Method.MULTIGRID).alone()) {
      assertPartsMakeUp(whole, job);
    }
  }

  @Test
  void aCancelledJobLeavesNoCheckpointAtHome() {
    long id = checkpointedAtHome();
    assertEquals(1, jobFiles().size());
    fleet.operator.cancel(id);
    Processes.await(() -> jobFiles().isEmpty(), () -> jobFiles().toString());
  }

  /** Returns a job that is held in its second attempt, which began at a checkpoint. */
  private long checkpointedAtHome() {
    long id = leftBy(owner(true));
    owner(true);
    fleet.untilHeld(id, 2);
    return id;
  }

  /** Returns a job that waits at a checkpoint for the owner, who has left. */
  private long leftBy(Hand owner) {
    crew.holding = true;
    long id = fleet.submit(withoutTheOffer(Method.MULTIGRID), pinned());
    fleet.untilHeld(id, 1);
    owner.agent().leave();
    owner.awaitEnd();
    fleet.untilNote(id, "waiting for the solver that offers 'home'");
    return id;
  }

  @Test
  void withConsentTheJobKeepsItsMethod() throws IOException {
    owner(true);
    JobRecord job = fleet.end(fleet.submit(withoutTheOffer(Method.MULTIGRID), pinned()));
    try (Result whole = whole(Method.MULTIGRID).alone()) {
      assertPartsMakeUp(whole, job);
    }
    assertTrue(sent.stream().noneMatch(Chunk.class::isInstance));
  }

  @Test
  void theOwnerHoldsAJobToTheTermsItself() {
    owner(false);
    Task greedy =
        withoutTheOffer(Method.SOR).with(options -> options.withOverlap(9).withCutAxis(AXIS));
    Problem problem = Splice.room(greedy.problem(), List.of("k", "f"));
    Job job = Job.of(problem, greedy.options());
    JobRecord ended = fleet.end(fleet.operator.submit(job, job.inputs(problem), pinned().build()));
    assertEquals(State.STATE_FAILED, ended.getState());
    assertTrue(ended.getNote().contains("without the owner's consent"), ended::getNote);
    assertEquals(Set.of(), planesSent());
  }

  @Test
  void aBadValueAtHomeIsNotQuotedAbroad() throws IOException {
    save("k.npy", k.map(_ -> -12345));
    owner(false);
    JobRecord job = fleet.end(fleet.submit(withoutTheOffer(Method.SOR), pinned()));
    assertTrue(job.getBadInput());
    assertEquals("see the log of the solver that offers the data", job.getNote());
    assertTrue(log.stream().anyMatch(record -> record.getMessage().contains("k is -12345")));
  }

  private void assertPartsMakeUp(Result whole, JobRecord job) throws IOException {
    Processes.await(() -> jobFiles().size() == 1, () -> jobFiles().toString());
    try (Result abroad = fleet.operator.fetch(job)) {
      assertEquals(whole.outcome(), abroad.outcome());
      Path solution = Iterables.getOnlyElement(jobFiles());
      Dataset atHome = DataFiles.open(solution);
      assertArrayEquals(whole.solution().values(HOME), atHome.stored().values(atHome.shape()));
      assertTrue(Arrays.stream(abroad.solution().values(HOME)).allMatch(Double::isNaN));

      JsonObject report =
          JsonParser.parseString(new Report(abroad, Map.of(), "", 0, 0).text(true))
              .getAsJsonObject();
      assertTrue(report.get("sha256").isJsonNull());
      assertEquals(3, report.getAsJsonArray("parts").size());
      for (JsonElement element : report.getAsJsonArray("parts")) {
        JsonObject part = element.getAsJsonObject();
        int from = part.get("from").getAsInt();
        Box slab = GRID.slab(AXIS, from, part.get("to").getAsInt() - from);
        assertEquals(Fingerprint.of(whole.solution(), slab), part.get("sha256").getAsString());
      }
    }
  }

  private List<Path> jobFiles() {
    return Arrays.stream(home.toFile().listFiles(File::isDirectory))
        .flatMap(job -> Arrays.stream(job.listFiles()))
        .map(File::toPath)
        .toList();
  }

  /** Starts the offer's solver, and records all that it sends. */
  private Hand owner(boolean consent) {
    var tap =
        new ClientInterceptor() {
          @Override
          public <Q, A> ClientCall<Q, A> interceptCall(
              MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
            return new ForwardingClientCall.SimpleForwardingClientCall<>(
                next.newCall(method, options)) {
              @Override
              public void sendMessage(Q message) {
                sent.add((Message) message);
                super.sendMessage(message);
              }
            };
          }
        };
    var settings =
        Clients.settings("owner", Optional.of(OfferedFolder.open(home, AXIS, FROM, consent)));
    return fleet.joined("owner", fleet.start(fleet.connect(Role.SOLVER, tap), settings, crew));
  }

  private Request.Builder pinned() {
    return equal(3).addAllPins(FleetEngine.offers(fleet.operator, List.of("home")));
  }

  private Set<Long> everyEightBytes() {
    var words = new HashSet<Long>();
    for (Message message : sent) {
      var bytes = ByteBuffer.wrap(message.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
      for (int at = 0; at + Long.BYTES <= bytes.limit(); at++) {
        words.add(bytes.getLong(at));
      }
    }
    return words;
  }

  private static long found(Field field, Box box, Set<Long> words) {
    return Arrays.stream(field.values(box))
        .mapToLong(Double::doubleToLongBits)
        .filter(words::contains)
        .count();
  }

  /** The planes that its overlap files say they hold, whatever is derived from them. */
  private Set<Integer> planesSent() {
    return sent.stream()
        .flatMap(message ->
            message instanceof FromSolver up
                ? up.getTurn().getPiecesList().stream()
                : Stream.empty())
        .filter(file -> file.getJob() != Protocol.REHEARSAL)
        .flatMap(file -> Pieces.split(MemorySegment.ofArray(file.getData().toByteArray())).stream())
        .filter(piece -> piece.body().byteSize() > 0)
        .map(Pieces.Piece::plane)
        .collect(Collectors.toSet());
  }

  /** Grounded sides, so that u is stored with no offset and would be recognised. */
  private Task whole(Method method) {
    var grid = new Grid(Stream.of(7, 21, 9).map(n -> Axis.uniform(0, n, 1)).toList(), false);
    var zero = new Field.Constant(0);
    var problem =
        new Problem(
            grid,
            List.of(k),
            zero,
            f,
            new Field.Constant(Double.NaN),
            Map.of(Face.X_MIN, new Side.Value(zero)),
            List.of(),
            zero,
            Optional.empty());
    return new Task(problem, Options.of(method).withCutAxis(AXIS));
  }

  private Task withoutTheOffer(Method method) {
    return new Task(whole(method).problem(), Options.of(method))
        .with("k", blanked(k))
        .with("f", blanked(f));
  }

  private static Field noise(long seed) {
    return Field.of(GRID, new Random(seed).doubles(GRID.cellCount(), 1, 2).toArray());
  }

  private static Field blanked(Field field) {
    double[] values = field.values(GRID);
    Arrays.setAll(
        values, i -> GRID.cell(i)[AXIS] >= FROM && GRID.cell(i)[AXIS] < TO ? 1 : values[i]);
    return Field.of(GRID, values);
  }

  private void save(String name, Field field) throws IOException {
    String header =
        "{'descr': '<f8', 'fortran_order': False, 'shape': (%d, %d, %d), }\n"
            .formatted(HOME.nz(), HOME.ny(), HOME.nx());
    try (var out = Files.newOutputStream(home.resolve(name))) {
      out.write(new byte[] {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, (byte) header.length(), 0});
      out.write(header.getBytes(UTF_8));
      Samples.doubles(field, HOME).write(out, ByteOrder.LITTLE_ENDIAN);
    }
  }
}
