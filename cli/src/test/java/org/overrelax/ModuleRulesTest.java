package org.overrelax;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which module may use which. Maven's transitive dependencies would allow more. */
class ModuleRulesTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/proto/v1/"))
          .importPackages("org.overrelax");

  @Test
  void modulesUseOnlyThoseBelowThem() {
    var rules = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String module : List.of("core", "proto", "server", "standalone", "mpi", "cli")) {
      rules = rules.layer(module).definedBy("org.overrelax." + module + "..");
    }
    rules
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("proto")
        .mayNotAccessAnyLayer()
        .whereLayer("server")
        .mayOnlyAccessLayers("core", "proto")
        .whereLayer("standalone")
        .mayOnlyAccessLayers("core", "proto")
        .whereLayer("mpi")
        .mayOnlyAccessLayers("core", "standalone")
        .check(PRODUCT);
  }

  @Test
  void theCoreHasNoNetwork() {
    noClasses()
        .that()
        .resideInAPackage("org.overrelax.core..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.net..", "javax.net..", "io.grpc..")
        .check(PRODUCT);
  }

  @Test
  void theCoordinatorHasNoRuleForStopping() {
    noClasses()
        .that()
        .resideInAPackage("org.overrelax.server..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..core.method..", "..core.solve..")
        .check(PRODUCT);
  }

  @Test
  void roundsNeverWaitForTheScheduler() {
    noClasses()
        .that()
        .resideInAPackage("..server.relay..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..server.schedule..")
        .check(PRODUCT);
  }
}
