package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import org.overrelax.proto.Tls;
import org.overrelax.proto.Token;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobView;
import org.overrelax.rig.Fleet;
import org.overrelax.rig.ProcessFixture;
import org.overrelax.rig.Processes;
import org.overrelax.rig.Processes.Running;

/** A coordinator and solvers as real processes, with their default settings. */
class SolverProcessesIT extends ProcessFixture {
  private static final List<Integer> FLEETS = List.of(1, 2, 3, 7);

  @Test
  void anyNumberOfSolversGivesTheSameBits() throws IOException {
    Fleet fleet = Fleet.start(processes, SOR, folder);
    for (int i = 0; i < FLEETS.getLast(); i++) {
      var command = new ArrayList<>(SOR);
      if (i == 1) {
        command.addAll(1, List.of("-XX:+IgnoreUnrecognizedVMOptions", "-XX:UseAVX=2"));
      }
      int index = i;
      List<String> groups =
          FLEETS.stream().filter(size -> size > index).map(size -> "--group=" + size).toList();
      processes.start(
          command,
          "solver",
          "--join",
          fleet.solverToken(),
          "--warm-up=0",
          "--threads",
          1 + i % 3,
          groups);
    }
    try (var clients = new Clients(fleet.state(), Tls::dial)) {
      var random = new Random(1);
      var tasks =
          new ArrayList<>(List.of(new Task(Task.of(Method.SOR, 37, 5).problem(), Options.DEFAULT)));
      while (tasks.size() < 6) {
        tasks.add(Task.random(random, 19, 12, 2));
      }
      for (Task task : tasks) {
        for (int size : FLEETS) {
          JobRecord job =
              clients.verify(clients.submit(task, Clients.equal(size).setGroup("" + size)), task);
          long working = Clients.planes(job).stream().filter(planes -> planes > 0).count();
          assertEquals(Math.min(size, task.job().planes()), working);
        }
      }
    }
  }

  /**
   * A job of each method goes through every failure in turn. Its first part is in this process,
   * which lets it advance only from checkpoint to checkpoint, so it lasts as long as it must.
   */
  @Test
  void jobsOfBothMethodsOutliveEveryKindOfDeath() throws IOException {
    Fleet fleet = Fleet.start(processes, SOR, folder);
    Path problem = problem(9, 12);
    var pacer = Puppet.holding();
    try (var clients = new Clients(fleet.state(), Tls::dial)) {
      var teams = new ArrayList<Team>();
      for (List<String> options :
          List.of(
              List.of("--method=sor", "--max-iterations=1200"), List.of("--max-iterations=40"))) {
        String group = "--group=" + teams.size();
        clients.solver("a" + teams.size(), pacer, "" + teams.size());
        var all = List.of(options, "--tolerance=0");
        teams.add(
            new Team(
                all,
                fleet.solver(group),
                fleet.solver(group),
                fleet.solver(group),
                fleet.submit(problem, 4, group, all)));
      }
      teams.forEach(team -> team.submit().awaitOutput("attempt 1 starts"));
      Stream.of(1, 2).forEach(id -> clients.until(id, view -> view.getRecord().hasCheckpoint()));

      teams.forEach(team -> team.leaver().signal("TERM"));
      teams.forEach(team -> team.leaver().expect(0));
      untilBothHave(clients, 3, 2);
      teams.forEach(team -> team.killed().signal("KILL"));
      untilBothHave(clients, 2, 3);
      teams.forEach(team -> team.frozen().signal("STOP"));
      untilBothHave(clients, 1, 4);
      teams.forEach(team -> team.frozen().signal("CONT"));
      Processes.await(
          () -> clients.operator.survey().getSolversCount() == 4, () -> "none came back");

      fleet.coordinator().signal("KILL");
      fleet.coordinator().expect(137);
      var address = Token.read(fleet.solverToken()).address();
      processes.start(SOR, "coordinator", "--state", fleet.state(), "--listen", address);
      pacer.holding = false;

      for (Team team : teams) {
        String expected =
            processes.start(SOR, "solve", problem, "--json", team.options()).expect(3).hash();
        assertEquals(expected, team.submit().expect(3).hash());
        assertEquals(3, team.submit().json().get("recoveries").getAsInt());
      }
    }
  }

  private record Team(
      List<?> options, Running leaver, Running killed, Running frozen, Running submit) {}

  private static void untilBothHave(Clients clients, int solvers, int attempt) {
    for (long id = 1; id <= 2; id++) {
      JobView view = clients.untilHeld(id, attempt);
      assertEquals(solvers, view.getSlabsCount(), view::toString);
      assertTrue(view.getRecord().hasCheckpoint());
    }
  }
}
