package dev.roundtrip.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.roundtrip");
  private static final List<String> SERVICES =
      List.of("order", "inventory", "payment", "shipping", "qa");

  static List<String> services() {
    return SERVICES;
  }

  @ParameterizedTest
  @MethodSource("services")
  void aServiceDependsOnNoOtherServiceAndNotOnTheSandbox(String service) {
    noClasses()
        .that()
        .resideInAPackage(module(service))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            modules(
                Stream.concat(SERVICES.stream(), Stream.of("sandbox", "cli", "broker"))
                    .filter(other -> !other.equals(service))))
        .because("services meet only through Kafka")
        .check(SOURCE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"schemas", "base", "topics", "runtime", "sandbox"})
  void sharedCodeKnowsNoService(String shared) {
    noClasses()
        .that()
        .resideInAPackage(module(shared))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(modules(SERVICES.stream()))
        .check(SOURCE);
  }

  @Test
  void rulesArePure() {
    noClasses()
        .that()
        .resideInAPackage("dev.roundtrip..rules..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..kafka..",
            "..provider..",
            "..http..",
            "io.vertx..",
            "java.net..",
            "java.nio.file..",
            "java.util.concurrent..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Thread.class, System.class, Clock.class, Random.class, UUID.class)
        .orShould()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(LocalDate.class, "now")
        .because("a replay must reach the same decisions")
        .check(SOURCE);
  }

  @Test
  void providerAdaptersKnowNothingOfKafka() {
    noClasses()
        .that()
        .resideInAPackage("dev.roundtrip..provider..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..kafka..")
        .check(SOURCE);
  }

  @Test
  void aStepWithoutACompensationDoesNotCompile() throws NoSuchMethodException {
    assertThat(Step.class.getMethod("compensate", Work.class).isDefault()).isFalse();
  }

  private static String module(String name) {
    return "dev.roundtrip." + name + "..";
  }

  private static String[] modules(Stream<String> names) {
    return names.map(ArchitectureTest::module).toArray(String[]::new);
  }
}
