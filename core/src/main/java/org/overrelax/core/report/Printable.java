package org.overrelax.core.report;

/** Findings that a command prints, for a program or for a person. */
public interface Printable {
  Json json();

  String summary();

  default String text(boolean asJson) {
    return asJson ? json().toString() : summary();
  }
}
