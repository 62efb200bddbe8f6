package org.overrelax.fleet;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A test with a coordinator of its own, which gives no solver up. */
abstract class PatientFleetFixture extends FleetFixture {
  Testbed fleet;

  @BeforeEach
  final void startTheFleet() {
    fleet = Testbed.inProcess(folder.resolve("state"), Testbed.PATIENT);
  }

  @AfterEach
  final void stopTheFleet() throws IOException {
    fleet.close();
  }
}
