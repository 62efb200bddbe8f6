package org.overrelax.cli.fleet;

/** Something to do if the process is told to stop, as by Ctrl-C or SIGTERM, while this is open. */
public final class OnSignal implements AutoCloseable {
  private final Thread hook;

  public OnSignal(Runnable action) {
    hook = new Thread(action, "signal");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException signalled) {
      // The action is already under way.
    }
  }
}
