package org.overrelax.cli.spawn;

import com.google.common.collect.ImmutableList;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Gatherers;

/**
 * Workstations, reached by ssh. All that a host is told travels on ssh's standard input, so the
 * token is on no command line and the login shell may be of any kind.
 *
 * @param ssh the command and its options
 * @param fleet a name that keeps one coordinator's solvers apart from another's
 * @param token the contents of the token file
 */
public record SshSite(List<Host> hosts, List<String> ssh, String fleet, String token)
    implements Site {
  /** A jump host's sshd starts to refuse logins when ten are under way. */
  private static final int AT_ONCE = 8;

  @Override
  public List<Reply> start(String sor, List<String> options) {
    return onEach(host -> {
      var call = new ArrayList<>(List.of("start", fleet, token.strip(), sor));
      boolean threadsGiven = options.stream().anyMatch(word -> word.startsWith("--threads"));
      if (host.slots().isPresent() && !threadsGiven) {
        call.add("--threads=" + host.slots().getAsInt());
      }
      call.addAll(options);
      return call;
    });
  }

  @Override
  public List<Reply> stop() {
    return onEach(_ -> List.of("stop", fleet));
  }

  private List<Reply> onEach(Function<Host, List<String>> call) {
    String functions = functions();
    return hosts.stream()
        .gather(
            Gatherers.mapConcurrent(
                AT_ONCE,
                host ->
                    Shell.run(
                        host.name(),
                        login(host),
                        functions + Shell.quote(call.apply(host)) + "\n")))
        .toList();
  }

  private List<String> login(Host host) {
    return ImmutableList.<String>builder()
        .addAll(ssh)
        .add("-T", "-o", "BatchMode=yes", "-o", "ConnectTimeout=15", "--", host.name(), "sh")
        .build();
  }

  private static String functions() {
    try {
      return Resources.toString(
          Resources.getResource(SshSite.class, "host.sh"), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return "ssh to " + hosts;
  }
}
