package org.overrelax.cli;

import org.overrelax.core.report.Json;
import org.overrelax.core.report.Printable;

/** What a coordinator said, in both the forms that a command may print. */
record Answer(Json json, String summary) implements Printable {}
