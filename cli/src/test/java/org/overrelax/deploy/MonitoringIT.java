package org.overrelax.deploy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.overrelax.rig.Browser;
import org.overrelax.rig.Fleet;
import org.overrelax.rig.Installed;
import org.overrelax.rig.ProcessFixture;
import org.overrelax.rig.Processes.Running;

/** The status page and the metrics, during real jobs. Screenshots go to {@code target}. */
@Isolated // The page must catch a frozen solver in the 20 s before the job goes on without it.
class MonitoringIT extends ProcessFixture {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final List<String> ENDLESS =
      List.of("--method=sor", "--tolerance=0", "--max-iterations=2000000000");

  @Test
  void thePageFollowsAJobFromTheQueueToItsPicture() throws IOException {
    Fleet fleet = Fleet.start(processes, SOR, folder);
    var browser = new Browser(processes, folder);
    browser.open(fleet.http());
    browser.await(shows("No solver has joined"));

    Running first = fleet.submit(Files.move(problem(60, 90), folder.resolve(MARKUP + ".toml")), 2);
    browser.await(shows("queued"));
    fleet.solver("--name", MARKUP);
    Running slow = fleet.solver("--name", "slow");
    first.expect(0);
    browser.await(shows("converged") + " && document.querySelector('#job img')?.naturalWidth");
    assertEquals("320", browser.evaluate("document.querySelector('#job img').naturalWidth"));
    assertTrue(browser.evaluate("document.querySelector('#job h2').innerText").contains(MARKUP));
    assertEquals("0", browser.evaluate("document.querySelectorAll('[onerror]').length"));
    browser.screenshot(Path.of("target/page-light.png"));

    fleet.submit(problem(40, 40), 2, ENDLESS);
    browser.await("document.querySelector('.matrix') && document.querySelector('.curve')");
    processes.run("kill", "-STOP", slow.process().pid());
    browser.await(
        shows(MARKUP + " is waiting for slow")
            + " && document.querySelectorAll('.matrix .fill-blue').length == 1");
    String light = browser.evaluate("getComputedStyle(document.body).backgroundColor");
    browser.prefer("dark");
    browser.await("getComputedStyle(document.body).backgroundColor != '" + light + "'");
    browser.screenshot(Path.of("target/page-dark.png"));
    assertEquals(List.of(), browser.errors());

    fleet.coordinator().process().destroyForcibly();
    browser.await(shows("does not answer"));
  }

  @Test
  void prometheusAcceptsTheMetricsAndTheDashboardsQueries() throws IOException {
    Path promtool = Installed.program("promtool", "prometheus");
    Fleet fleet = Fleet.start(processes, SOR, folder);
    fleet.solver("--name", "a \"quoted\\ name");
    fleet.solver();
    fleet.submit(problem(20, 20), 2).expect(0);
    fleet.submit(problem(20, 20), 2, ENDLESS);
    String metrics = fleet.awaitMetric("overrelax_job_residual");
    Files.writeString(folder.resolve("metrics"), metrics);
    processes.run("sh", "-c", "\"$0\" check metrics <metrics", promtool);

    var rules = new ArrayList<Map<String, String>>();
    for (String query : dashboardQueries()) {
      rules.add(
          Map.of(
              "record", "query:n" + rules.size(), "expr", query.replace("$__rate_interval", "1m")));
      Pattern.compile("overrelax_\\w+")
          .matcher(query)
          .results()
          .map(MatchResult::group)
          .forEach(name -> assertTrue(metrics.matches("(?s).*\n" + name + "[ {].*"), name));
    }
    assertFalse(rules.isEmpty());
    var groups = Map.of("groups", List.of(Map.of("name", "dashboard", "rules", rules)));
    Files.writeString(folder.resolve("rules.yml"), new Gson().toJson(groups));
    processes.run(promtool, "check", "rules", "rules.yml");
    processes.run(promtool, "check", "config", ROOT.resolve("deploy/monitoring/prometheus.yml"));
  }

  private static List<String> dashboardQueries() throws IOException {
    JsonElement dashboard =
        JsonParser.parseString(Files.readString(ROOT.resolve("deploy/monitoring/grafana.json")));
    return dashboard.getAsJsonObject().getAsJsonArray("panels").asList().stream()
        .flatMap(panel -> panel.getAsJsonObject().getAsJsonArray("targets").asList().stream())
        .map(target -> target.getAsJsonObject().get("expr").getAsString())
        .toList();
  }

  private static String shows(String text) {
    return "document.body.innerText.includes('" + text + "')";
  }
}
