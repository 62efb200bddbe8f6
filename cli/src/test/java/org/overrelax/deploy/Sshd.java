package org.overrelax.deploy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.overrelax.rig.Installed;
import org.overrelax.rig.Processes;

/** A private sshd on loopback, which admits this user by a key made for the test. */
final class Sshd {
  private Sshd() {}

  /** Returns the ssh command that logs in to it, under any host name. */
  static String start(Processes processes, Path folder) throws IOException {
    Path sshd = Installed.program("sshd", "openssh-server");
    for (String key : new String[] {"host_key", "user_key"}) {
      processes.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key);
    }
    if (Processes.isRoot()) {
      Files.createDirectories(Path.of("/run/sshd")); // Its service would have made this.
    }
    int port = Processes.freePort();
    Files.writeString(
        folder.resolve("sshd_config"),
        """
        ListenAddress 127.0.0.1:%2$d
        HostKey %1$s/host_key
        AuthorizedKeysFile %1$s/user_key.pub
        AuthenticationMethods publickey
        StrictModes no
        PidFile none
        SetEnv XDG_STATE_HOME=%1$s/remote
        """
            .formatted(folder, port));
    Files.writeString(
        folder.resolve("known_hosts"), "* " + Files.readString(folder.resolve("host_key.pub")));
    Files.writeString(
        folder.resolve("ssh_config"),
        """
        Hostname 127.0.0.1
        Port %2$d
        IdentityFile %1$s/user_key
        UserKnownHostsFile %1$s/known_hosts
        """
            .formatted(folder, port));
    processes.start(sshd, "-D", "-e", "-f", folder.resolve("sshd_config")).awaitOutput("listening");
    return "ssh -F " + folder.resolve("ssh_config");
  }
}
