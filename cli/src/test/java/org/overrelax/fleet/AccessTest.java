package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.overrelax.fleet.Clients.equal;

import com.google.common.io.MoreFiles;
import com.google.protobuf.ByteString;
import io.grpc.Context;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServiceResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.overrelax.cli.fleet.FleetClient;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Layout;
import org.overrelax.core.job.Method;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Grid;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.Records;
import org.overrelax.proto.Role;
import org.overrelax.proto.Storage;
import org.overrelax.proto.Tls;
import org.overrelax.proto.Token;
import org.overrelax.proto.v1.Capacity;
import org.overrelax.proto.v1.Creation;
import org.overrelax.proto.v1.FileId;
import org.overrelax.proto.v1.FileId.Kind;
import org.overrelax.proto.v1.FromSolver;
import org.overrelax.proto.v1.Hello;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.LinkCost;
import org.overrelax.proto.v1.OperatorServiceGrpc;
import org.overrelax.proto.v1.Rotation;
import org.overrelax.proto.v1.SolverServiceGrpc;
import org.overrelax.proto.v1.Standing;
import org.overrelax.server.TlsEndpoint;
import org.overrelax.server.schedule.Policy;
import org.overrelax.standalone.Agent;

/** What each token allows, over real TLS. */
class AccessTest extends FleetFixture {
  private final Task task = Task.of(Method.MULTIGRID, 9, 15);
  private Testbed fleet;

  @BeforeEach
  void start() {
    fleet = Testbed.overTls(folder.resolve("state"));
  }

  @AfterEach
  void stop() throws IOException {
    fleet.close();
  }

  @Test
  void secretsArePrivateToTheirOwner() throws IOException {
    for (String name : List.of("solver.token", "operator.token", "key.pem", "jobs")) {
      String mode =
          PosixFilePermissions.toString(Files.getPosixFilePermissions(fleet.state.resolve(name)));
      assertEquals("------", mode.substring(3), name);
    }
  }

  @Test
  void aSolversTokenNeitherSubmitsNorReadsResults() {
    fleet.solver("a", new Puppet());
    JobRecord job = fleet.verify(fleet.submit(task, equal(1)), task);
    try (var client = new FleetClient(fleet.connect(Role.SOLVER), Clients.PATIENCE)) {
      assertRefused(
          Status.PERMISSION_DENIED,
          () -> client.call(stub -> stub.create(Creation.getDefaultInstance())));
      assertRefused(Status.PERMISSION_DENIED, client::survey);
      assertRefused(Status.PERMISSION_DENIED, () -> client.fetch(job));
    }
  }

  @Test
  void anOperatorsTokenMakesNoSolver() {
    var solver =
        new Agent(
            fleet.connect(Role.OPERATOR), Clients.settings("a", Optional.empty()), new Puppet());
    assertRefused(Status.PERMISSION_DENIED, solver::run);
  }

  @Test
  void bothEndsMustProveThemselves() {
    Token real = fleet.coordinator().token(Role.OPERATOR);
    for (Token wrong :
        List.of(
            new Token(real.role(), Token.newSecret(), real.fingerprint(), real.address()),
            new Token(real.role(), real.secret(), Token.newSecret(), real.address()))) {
      try (var client = new FleetClient(new Connection(() -> wrong, Tls::dial), Clients.PATIENCE)) {
        assertRefused(Status.UNAUTHENTICATED, client::survey);
      }
    }
  }

  @Test
  void aRotationShutsOutOldCopiesAndNoSecretIsLogged() {
    Token old = fleet.coordinator().token(Role.SOLVER);
    var crew = Puppet.holding();
    fleet.solver("a", crew, "lab");
    var copy =
        fleet.joined(
            "b",
            fleet.start(
                new Connection(() -> old, Tls::dial),
                Clients.settings("b", Optional.empty()),
                crew));
    long id = fleet.submit(task, equal(1).setGroup("lab"));
    fleet.untilHeld(id, 1);
    for (Role role : Role.values()) {
      fleet.operator.call(stub -> stub.rotate(Rotation.newBuilder().setRole(role.key()).build()));
    }
    var end = assertThrows(CompletionException.class, copy::awaitEnd);
    assertEquals(Status.Code.UNAUTHENTICATED, Status.fromThrowable(end).getCode());
    crew.holding = false;
    assertEquals(1, fleet.verify(id, task).getAttempt());

    for (Token token :
        List.of(
            old,
            fleet.coordinator().token(Role.SOLVER),
            fleet.coordinator().token(Role.OPERATOR))) {
      assertTrue(log.stream().noneMatch(record -> record.getMessage().contains(token.secret())));
    }
  }

  @Test
  void aSolverTouchesOnlyItsOwnSlabOfItsPresentAttempt() throws Exception {
    try (Connection connection = fleet.connect(Role.SOLVER)) {
      var stream =
          connection.call(
              Clients.PATIENCE, channel -> SolverServiceGrpc.newBlockingV2Stub(channel).serve());
      var hello = Hello.newBuilder().setProtocol(Protocol.VERSION).setSession("mine").setName("z");
      var capacity =
          Capacity.newBuilder()
              .setSpeed(1e9)
              .setMemory(1L << 40)
              .setLink(LinkCost.newBuilder().setBandwidth(1e9));
      stream.write(FromSolver.newBuilder().setHello(hello).build());
      stream.write(
          FromSolver.newBuilder().setStanding(Standing.newBuilder().setCapacity(capacity)).build());
      fleet.solver("a", new Puppet());
      long id = fleet.submit(task, equal(2));
      long waiting = fleet.submit(task, equal(2));
      int cut = fleet.until(id, view -> view.getSlabsCount() == 2).getSlabs(1).getFrom();

      var storage = new Storage(connection, Context.ROOT, Clients.PATIENCE, 1);
      FileId inputs = FileId.newBuilder().setJob(id).setAttempt(1).setSession("mine").build();
      FileId solution = inputs.toBuilder().setKind(Kind.KIND_SOLUTION).build();
      long start = Records.offset(cut, task.job().inputBytesPerPlane());
      long end = Records.offset(15, task.job().solutionBytesPerPlane());
      read(storage, inputs, start);
      write(storage, solution, end - 1);
      for (Executable trespass :
          List.<Executable>of(
              () -> read(storage, inputs, start - 1),
              () -> read(storage, inputs.toBuilder().setAttempt(0).build(), start),
              () -> read(storage, inputs.toBuilder().setJob(waiting).build(), start),
              () -> read(storage, inputs.toBuilder().setSession("other").build(), start),
              () -> read(storage, solution, end - 1),
              () -> write(storage, inputs, start),
              () -> write(storage, solution, 0),
              () -> write(storage, solution, end))) {
        assertRefused(Status.PERMISSION_DENIED, trespass);
      }
    }
  }

  private static void read(Storage storage, FileId file, long at) throws IOException {
    assertEquals(1, storage.download(file, at, at + 1, false).readAllBytes().length);
  }

  private static void write(Storage storage, FileId file, long at) throws IOException {
    var out = storage.upload(file, at);
    out.write(0);
    out.flush();
  }

  @Test
  void aJobsWordsReachNoPathAndNoTerminal() throws IOException {
    fleet.solver("a", new Puppet());
    JobRecord job = fleet.verify(fleet.submit(task, equal(1).setName("../../up\033[2J")), task);
    assertEquals("../../up [2J", job.getRequest().getName());
    assertEquals(List.of(fleet.state), MoreFiles.listFiles(folder));
    assertEquals(List.of("description", "record", "solution"), fleet.filesOf(job.getId()));
  }

  @Test
  void requestsPastTheLimitsAreRefused() {
    assertRefused(Status.INVALID_ARGUMENT, () -> fleet.submit(task, equal(Policy.MAX_SOLVERS + 1)));
    assertRefused(
        Status.INVALID_ARGUMENT, () -> fleet.submit(task, equal(1).setName("n".repeat(70_000))));
    assertRefused(Status.INVALID_ARGUMENT, () -> create(ByteString.copyFromUtf8("not a job")));
    assertRefused(Status.RESOURCE_EXHAUSTED, () -> create(hugeJob()));
    String[] groups =
        IntStream.rangeClosed(0, Policy.MAX_GROUPS).mapToObj(i -> "g" + i).toArray(String[]::new);
    var solver =
        new Agent(
            fleet.connect(Role.SOLVER),
            Clients.settings("a", Optional.empty(), groups),
            new Puppet());
    assertRefused(Status.INVALID_ARGUMENT, solver::run);

    long id = create(ByteString.copyFrom(task.job().toBytes())).getId();
    var storage = new Storage(fleet.operator.connection(), Context.ROOT, Clients.PATIENCE, 1);
    long end = Records.offset(15, task.job().inputBytesPerPlane());
    assertRefused(
        Status.PERMISSION_DENIED,
        () -> write(storage, FileId.newBuilder().setJob(id).build(), end));
  }

  private JobRecord create(ByteString description) {
    return fleet.operator.call(
        stub -> stub.create(Creation.newBuilder().setDescription(description).build()));
  }

  /** Hundreds of terabytes. */
  private ByteString hugeJob() {
    var side = Axis.uniform(0, 4000, 1);
    var grid = new Grid(List.of(side, side, Axis.uniform(0, 500_000, 1)), false);
    Job small = task.job();
    return ByteString.copyFrom(
        new Job(
                grid,
                new Layout(0, 1, 2),
                small.options(),
                small.supplies(),
                small.walls(),
                List.of())
            .toBytes());
  }

  @Test
  void connectionsPastTheLimitWaitForRoom() throws IOException {
    var endpoint = new TlsEndpoint(TlsEndpoint.loopback().listen(), Optional.empty(), 1);
    try (var narrow = new Testbed(folder.resolve("narrow"), endpoint, Testbed.PATIENT, 0);
        var second = new FleetClient(narrow.connect(Role.OPERATOR), Duration.ofMillis(200))) {
      assertEquals(0, narrow.operator.survey().getQueued());
      assertRefused(Status.UNAVAILABLE, second::survey);
      narrow.operator.close();
      assertEquals(0, new FleetClient(second.connection(), Clients.PATIENCE).survey().getQueued());
    }
  }

  @Test
  void healthAndReflectionNeedNoSecretButTakeOnlySmallMessages() throws Exception {
    ManagedChannel channel = Tls.dial(fleet.coordinator().token(Role.SOLVER));
    try {
      var health =
          HealthGrpc.newBlockingStub(channel).check(HealthCheckRequest.getDefaultInstance());
      assertEquals(HealthCheckResponse.ServingStatus.SERVING, health.getStatus());
      var large = HealthCheckRequest.newBuilder().setService("s".repeat(100_000)).build();
      var stub = HealthGrpc.newBlockingStub(channel);
      assertRefused(Status.RESOURCE_EXHAUSTED, () -> stub.check(large));
      assertRefused(Status.UNIMPLEMENTED, () -> stub.withCompression("gzip").check(large));

      var call = ServerReflectionGrpc.newBlockingV2Stub(channel).serverReflectionInfo();
      call.write(ServerReflectionRequest.newBuilder().setListServices("").build());
      assertTrue(
          call.read().getListServicesResponse().getServiceList().stream()
              .map(ServiceResponse::getName)
              .anyMatch(OperatorServiceGrpc.SERVICE_NAME::equals));
    } finally {
      channel.shutdownNow();
    }
  }
}
