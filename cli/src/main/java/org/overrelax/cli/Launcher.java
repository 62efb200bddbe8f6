package org.overrelax.cli;

/**
 * The jar's entry point. The Vector API is an incubator module, and a JVM started with one prints a
 * warning that no switch turns off; loaded from here, it prints none and compiles the same code.
 */
final class Launcher {
  private Launcher() {}

  static void main(String[] arguments) throws ReflectiveOperationException {
    Class.forName("jdk.internal.module.Modules")
        .getMethod("loadModule", String.class)
        .invoke(null, "jdk.incubator.vector");
    Sor.main(arguments);
  }
}
